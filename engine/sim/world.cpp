#include <fmt/core.h>
#include <malecon/engine/world.hpp>

#include "city/plan_faults.hpp"
#include "simulation.hpp"
#include "soundness.hpp"

namespace malecon {

struct World::Parts {
    Parts(CityPlan plan, const Settings& settings, std::uint64_t seed, float range)
        : city(build_city(checked(std::move(plan)))), simulation(city, settings, seed, range) {
        buildings.reserve(city.planned_as.size());
    }

    City city;
    Simulation simulation;
    std::vector<std::uint32_t> buildings;
    Scene scene;
};

World::World(CityPlan plan, const Settings& settings, std::uint64_t seed, float range) {
    check_settings(settings);
    if (!is_sound(View{.range = range}))
        throw InputError(fmt::format("The range should be from 1 to {} m.", longest_range));
    parts_ = std::make_unique<Parts>(std::move(plan), settings, seed, range);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

const Scene& World::tick(std::span<const View> views, const std::optional<Car>& player) {
    if (views.empty()) throw InputError("A tick needs one view at least.");
    for (std::size_t i = 0; i < views.size(); ++i)
        if (!is_sound(views[i]))
            throw InputError(
                fmt::format("View {} should have an eye within 120 km of the origin, a forward of "
                            "unit length, an up across "
                            "that, a fov_y from 0.01 to 3 radians, an aspect above 0, and a range "
                            "from 1 to {} m.",
                            i, longest_range));
    if (player && !is_sound(*player))
        throw InputError(
            "The player should be within 120 km of the origin, with numbers for its heading and "
            "speed, and a known model.");

    const Frame& frame = parts_->simulation.tick(views, player);
    parts_->buildings.clear();
    for (const ObjectId object : frame.objects)
        if (index_of(object) < parts_->city.planned_as.size())
            parts_->buildings.push_back(parts_->city.planned_as[index_of(object)]);
    return parts_->scene = {frame.tick,  frame.cars,   frame.near_player, parts_->buildings,
                            frame.awake, frame.asleep, frame.people};
}

const Settings& World::settings() const { return parts_->simulation.settings(); }

void World::change(const Settings& settings) {
    check_settings(settings);
    parts_->simulation.change(settings);
}

Pose World::start() const { return parts_->city.start; }
float World::ground_at(glm::vec2 place) const {
    if (!is_on_the_map({place, 0}))
        throw InputError("A place should be within 120 km of the origin.");
    return parts_->city.ground().at(place);
}
std::span<const std::string> World::warnings() const { return parts_->city.warnings; }

}  // namespace malecon
