#include "parking.hpp"

#include <malecon/traffic/people.hpp>

#include <numbers>

#include "city/objects/footways.hpp"
#include "city/swath.hpp"
#include "fixtures.hpp"
#include "kerbsides.hpp"
#include "streets.hpp"

namespace malecon {
namespace {

constexpr float space_length = 5.6f;  // metres, as is the next
constexpr float from_junctions = 9;
constexpr std::array<std::uint8_t, 2> narrow_models{1, 2};
static_assert(vehicle_models[narrow_models[0]].width < bay_depth - 0.1f &&
              vehicle_models[narrow_models[1]].width < bay_depth - 0.1f);

/// Where the map is silent, some sides of the quieter streets have parking.
bool has_parking(const City& city, RoadId id, std::size_t side) {
    constexpr float highest_limit = 51 * kilometres_per_hour;
    constexpr std::array by_class{0.0f, 0.0f, 0.25f, 0.35f, 0.45f, 0.0f};
    const Road& road = city.network.road(id);
    const Parking said = road.kerbsides[side].parking;
    if (said == Parking::none || !has_pavement(road) || road.is_single_track ||
        road.is_roundabout || has_cycle_lane(city, id, side))
        return false;
    return said == Parking::allowed ||
           (road.speed_limit < highest_limit &&
            Random(index_of(id), side).chance(by_class[index_of(road.road_class)]));
}

/// Finds the spaces of one road that are free of all else.
class BayFinder {
public:
    BayFinder(const City& city, RoadId road, const Rect& area, std::vector<Bay>& bays)
        : city_(city), road_(road), area_(area), bays_(bays) {
        add_lamps(city, road, lamps_);
    }

    void add_side(std::size_t side) {
        const Kerb kerb(city_, road_, side);
        const auto [start, end] = city_.network.span(road_);
        const int count = static_cast<int>((end - start - 2 * from_junctions) / space_length);
        const float first = (start + end - static_cast<float>(count) * space_length) / 2;
        bool is_running = false;
        for (int i = 0; i < count; ++i) {
            const float middle = first + (static_cast<float>(i) + 0.5f) * space_length;
            Pose pose = kerb.at(middle, bay_depth / 2);
            const bool is_free =
                area_.grown(space_length).contains(pose.position) && has_room(kerb, middle, pose);
            if (is_free && !is_running) bays_.push_back({road_, side, {middle - space_length / 2}});
            is_running = is_free;
            if (!is_free) continue;
            bays_.back().span.end = middle + space_length / 2;

            Random random(mix(index_of(road_), side), static_cast<std::uint64_t>(i));
            if (!random.chance(0.75f)) continue;
            pose.position = city_.ground().under(glm::vec2(pose.position) +
                                                 pose.forward() * random.between(-0.3f, 0.3f));
            if (kerb.road.lanes_backward > 0 && kerb.leftward != city_.network.kerb_side())
                pose.heading += std::numbers::pi_v<float>;
            bays_.back().cars.push_back(
                {pose, {random.one_of(narrow_models), static_cast<std::uint8_t>(random.bits())}});
        }
    }

private:
    bool has_room(const Kerb& kerb, float middle, const Pose& pose) const {
        constexpr float steepest_bay = 0.2f;
        constexpr float straight = 0.3f;  // metres by which a bend may carry the edge away
        const float half = space_length / 2 + bay_flare;
        const glm::vec2 along = pose.forward() * half;
        const glm::vec2 centre = pose.position;
        const glm::vec2 behind =
            centre + left_of(pose.forward()) * kerb.leftward * (behind_a_bay - bay_depth / 2);
        const Swath space{centre - along * 0.8f, centre + along * 0.8f, bay_depth / 2};
        const Swath walk{behind - along, behind + along, path_margin};
        // Beyond the walk there is to be room for another road's bay.
        const auto margin_of = [&](const Lane& lane) {
            if (lane.is_turn) return std::optional(2.6f);
            return lane.road == road_ ? std::nullopt : std::optional(3.3f);
        };
        return city_.ground().holds(pose.position) && !is_near_a_stop_or_crossing(middle, centre) &&
               glm::distance(glm::vec2(kerb.at(middle + half, bay_depth / 2).position),
                             centre + along) < straight &&
               is_clear_of_walls(city_, walk) && is_clear_of_walls(city_, space) &&
               is_clear_of_trees(city_, space) && is_clear_of_lanes(city_, walk, 3.3f, margin_of) &&
               is_firm_ground(city_, space, steepest_bay) &&
               is_firm_ground(city_, walk, steepest_bay) &&
               std::ranges::none_of(lamps_, [&](const Fixture& lamp) {
                   return space.grown(0.15f).meets(lamp.foot, lamp.foot);
               });
    }

    bool is_near_a_stop_or_crossing(float metres, glm::vec2 place) const {
        constexpr float from_stops = 14;  // metres, as is the next
        constexpr float from_crossings = 8;
        const RoadNetwork& network = city_.network;
        for (const Lane& lane : network.lanes_of(road_))
            for (const LanePlace stop : network.bus_stops_on(network.id_of(lane)))
                if (glm::distance(glm::vec2(network.pose_at(stop).position), place) < from_stops)
                    return true;
        return std::ranges::any_of(crossings_on(city_, road_), [&](const RoadCrossing& crossing) {
            return std::abs(crossing.metres - metres) < from_crossings;
        });
    }

    const City& city_;
    RoadId road_;
    Rect area_;
    std::vector<Bay>& bays_;
    std::vector<Fixture> lamps_;  // other fixtures stand near junctions and stops, or give way
};

void add_bays(const City& city, RoadId road, const Rect& area, std::vector<Bay>& bays) {
    for (const std::size_t side : {0, 1})
        if (city.has_parked_cars && has_parking(city, road, side))
            BayFinder(city, road, area, bays).add_side(side);
}

}  // namespace

std::vector<Bay> bays_near(const City& city, const Rect& area) {
    std::vector<Bay> bays;
    city.road_index.for_each_in(
        area, [&](std::uint32_t road) { add_bays(city, RoadId{road}, area, bays); });
    return bays;
}

std::vector<Bay> bays_of(const City& city, RoadId road) {
    std::vector<Bay> bays;
    add_bays(city, road, city.road_index.rect(index_of(road)), bays);
    return bays;
}

bool is_near_parked_car(const City& city, glm::vec2 place, float metres) {
    if (!city.has_parked_cars) return false;
    return std::ranges::any_of(bays_near(city, Rect::around(place, metres)), [&](const Bay& bay) {
        return std::ranges::any_of(bay.cars, [&](const ParkedCar& car) {
            return glm::distance(glm::vec2(car.pose.position), place) < metres;
        });
    });
}

}  // namespace malecon
