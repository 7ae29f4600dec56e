#include "marshal.hpp"

#include <malecon/traffic/footprint.hpp>

#include <numbers>

namespace malecon {

void Marshal::watch(const Fleet& fleet) {
    constexpr Tick interval = 4;
    longest_wait = std::max(longest_wait, to_seconds(fleet.longest_wait()));
    if (fleet.now() % interval != 0) return;

    std::map<CarId, Car> now;
    for (const CarId id : fleet.awake()) {
        const Car car = fleet.car(id);
        for (const auto& [other_id, other] : now)
            if (glm::distance(car.pose.position, other.pose.position) < 2 * largest_radius &&
                std::abs(car.pose.position.z - other.pose.position.z) < traffic_height &&
                Footprint::of(car.pose, car.look).way_off(Footprint::of(other.pose, other.look)))
                ++overlaps;
        if (const auto before = cars.find(id);
            before != cars.end() && before->second.look == car.look) {
            const Pose& pose = before->second.pose;
            const float driven =
                1.2f * std::max(car.speed, before->second.speed) * to_seconds(interval) + 0.02f;
            if (glm::distance(pose.position, car.pose.position) > driven ||
                std::abs(std::remainder(pose.heading - car.pose.heading,
                                        2 * std::numbers::pi_v<float>)) > driven)
                ++jolts;
        }
        if (car.speed < 0.25f) stood_at[id] = fleet.now();
        speeds += car.speed;
        ++looks;
        now[id] = car;
    }
    cars = std::move(now);
}

Look look_named(std::string_view model) {
    return {static_cast<std::uint8_t>(
        std::ranges::find(vehicle_models, model, &VehicleModel::name) - vehicle_models.begin())};
}

std::unique_ptr<Fleet> waking_fleet(const RoadNetwork& network, std::uint32_t cars,
                                    std::uint64_t seed, std::string_view model) {
    std::unique_ptr<Fleet> fleet = Fleet::make(Drivers::idm, network, seed);
    Random random(seed);
    for (int tries = 0; fleet->size() < cars && tries < 10'000; ++tries) {
        const auto id = static_cast<CarId>(fleet->size());
        const LanePlace place = network.random_place(random);
        const bool is_special =
            !model.empty() && index_of(id) % 3 == 0 && network.lane(place.lane).admits_large;
        fleet->add(id,
                   {place, is_special ? look_named(model) : fleet->look_for(place.lane, random)});
        if (fleet->wake(id)) continue;
        fleet->remove(id);
        fleet->advance();
    }
    return fleet;
}

}  // namespace malecon
