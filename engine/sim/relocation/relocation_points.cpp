#include "relocation_points.hpp"

#include <algorithm>
#include <numbers>

namespace malecon {
namespace {

constexpr float road_length = 500;  // metres of the camera's likely path that are fed with cars
constexpr float pavement_length = 360;
constexpr std::size_t fewest_points = 3;  // on open ground, the path is followed farther for them
constexpr float longest_path = 1200;
constexpr float unlikely = 0.1f;      // the chance of a way
constexpr float too_late = 2.5f;      // seconds; a junction this near is passed before a car comes
constexpr float longest_lead = 50;    // seconds that one may take to reach the path
constexpr float search_step = 5;      // metres
constexpr float nearest_to_eye = 30;  // metres; a driver would hear a car any closer
constexpr float joins_the_path =
    0.85f;  // the share of people who turn onto it rather than cross it

}  // namespace

RelocationPoints::RelocationPoints(const Streets& roads, const Streets& ways, const Sight& sight,
                                   const Pace& pace)
    : roads_(roads.network), streets_(ways), network_(ways.network), sight_(sight), pace_(pace) {
    constexpr std::size_t plenty = 256;
    points_.reserve(plenty);
    leads_.reserve(plenty);
    ways_.reserve(most_ways());
}

std::span<const RelocationPoint> RelocationPoints::find(const Camera& camera, Random& random) {
    camera_ = camera;
    points_.clear();
    // The ways that the camera may go, of which the likeliest is followed first.
    ways_.assign(1, {camera.place.lane, -to_metres(camera.place.offset), 1, 0});
    const bool is_on_foot = &network_ != &roads_;
    for (std::size_t next = 0; next < ways_.size() && points_.size() < most_offers(); ++next) {
        const auto open = ways_.begin() + static_cast<std::ptrdiff_t>(next);
        std::iter_swap(open, std::ranges::max_element(open, ways_.end(), {}, &Way::chance));
        const Way way = *open;
        if (way.ahead > (points_.size() < fewest_points ? longest_path
                         : is_on_foot                   ? pavement_length
                                                        : road_length))
            continue;
        const Lane& lane = roads_.lane(way.lane);
        if (is_on_foot)
            feed_pavements(way, random);
        else if (!lane.is_turn && way.ahead + lane.metres() >= too_late * camera.speed)
            feed_road(next, random);
        branch_out(next);
    }
    if (is_on_foot) return points_;
    std::ranges::sort(points_, std::greater(), [](const RelocationPoint& point) {
        return std::pair(point.worth, point.place);
    });
    points_.resize(std::min(points_.size(), pace_.points));
    return points_;
}

bool RelocationPoints::leads_past(JunctionId junction) const {
    return std::ranges::any_of(ways_, [&](const Way& way) {
        return way.chance > unlikely && roads_.lane(way.lane).junction == junction;
    });
}

bool RelocationPoints::leads_along(LaneId id) const {
    const Lane& lane = roads_.lane(id);
    return std::ranges::any_of(ways_, [&](const Way& way) {
        const Lane& own = roads_.lane(way.lane);
        return way.chance > 2 * unlikely && own.road == lane.road &&
               own.is_backward == lane.is_backward;
    });
}

bool RelocationPoints::leads_through_lights() const {
    return std::ranges::any_of(ways_, [&](const Way& way) {
        return way.chance > 2 * unlikely && roads_.lane(way.lane).signal.exists();
    });
}

void RelocationPoints::branch_out(std::size_t from) {
    const Way way = ways_[from];
    const Lane& lane = roads_.lane(way.lane);
    float taken = 0;
    for (std::size_t choice = 0; choice < lane.exit_count && ways_.size() < most_ways(); ++choice) {
        const LaneId exit = lane.exit(choice);
        const float up_to =
            lane.is_turn ? 1 : static_cast<float>(roads_.lane(exit).last_draw) / 0xffff;
        if (std::ranges::count(ways_, exit, &Way::lane) == 0)
            ways_.push_back({exit, way.ahead + lane.metres(), way.chance * (up_to - taken), from});
        taken = up_to;
    }
}

/// One who comes after the camera has passed is never seen.
float RelocationPoints::longest_lead_to(float ahead) const {
    return std::min(ahead / std::max(camera_.speed, 0.1f) * pace_.speed,
                    longest_lead * pace_.speed);
}

/// People cover little ground before the camera comes, so they are put all along its way: right
/// there where that is hidden, and elsewhere round the nearest corner or behind a door.
void RelocationPoints::feed_pavements(const Way& way, Random& random) {
    constexpr float spacing = 24;  // metres along each side
    constexpr float within = 8;
    const Lane& lane = roads_.lane(way.lane);
    for (int i = 0; static_cast<float>(i) * spacing / 2 < lane.metres() && !lane.is_turn; ++i) {
        const float station = (static_cast<float>(i) + random.unit()) * spacing / 2;
        const float ahead = way.ahead + station;
        if (ahead > pavement_length || points_.size() >= pace_.points) return;
        if (ahead < too_late * camera_.speed) continue;
        Pose pose = roads_.pose_at(roads_.place_at(way.lane, station));
        const Road& road = roads_.road(lane.road);
        const float to_kerb = (static_cast<float>(lane.from_kerb) + 0.5f) * road.lane_width;
        const float out = i % 2 == 0 ? to_kerb + 2 : to_kerb - road.width() - 2;
        pose = {{glm::vec2(pose.position) + left_of(pose.forward()) * roads_.kerb_side() * out, 0},
                pose.heading + (random.chance(0.5f) ? std::numbers::pi_v<float> : 0)};
        const std::optional<LanePlace> place =
            nearest_lane(streets_, pose, LaneKind::road_lane_with_traffic, within);
        if (!place) continue;
        const Lane& path = network_.lane(place->lane);
        if (is_hidden(*place))
            points_.push_back({*place, {}, path.junction});
        else
            feed_corner(path, longest_lead_to(ahead), random);
    }
}

void RelocationPoints::feed_corner(const Lane& path, float longest, Random& random) {
    const RoadId onward = network_.lane(network_.likeliest_exit(path)).road;
    for_each_arrival(path.junction, random, [&](LaneId arrival) {
        const std::optional<RelocationPoint> point =
            search_from(arrival, onto_path(arrival, path.road, onward, random), longest);
        if (point && std::ranges::none_of(points_, [&](const RelocationPoint& known) {
                return known.place.lane == point->place.lane;
            }))
            points_.push_back(*point);
    });
}

Itinerary RelocationPoints::onto_path(LaneId arrival, RoadId from, RoadId onward,
                                      Random& random) const {
    if (!random.chance(joins_the_path)) return {};
    const Lane& lane = network_.lane(arrival);
    const std::size_t first = random.below(lane.exit_count);
    for (std::size_t i = 0; i < lane.exit_count; ++i) {
        const std::size_t choice = (first + i) % lane.exit_count;
        const RoadId road = network_.lane(lane.exit(choice)).road;
        if (road == from || road == onward) return Itinerary().preceded_by(choice);
    }
    return {};
}

/// Goes against the traffic, nearest roads first, to the first hidden place.
std::optional<RelocationPoint> RelocationPoints::search_from(LaneId arrival, Itinerary itinerary,
                                                             float longest) {
    leads_.assign(1, {arrival, itinerary, 0});
    for (std::size_t next = 0; next < leads_.size(); ++next) {
        const auto open = leads_.begin() + static_cast<std::ptrdiff_t>(next);
        std::iter_swap(open, std::ranges::min_element(open, leads_.end(), {}, &Lead::metres));
        const Lead lead = *open;
        const Distance length = network_.lane(lead.lane).length;
        for (Distance back = 1; back <= length; back += to_distance(search_step)) {
            if (lead.metres + to_metres(back) > longest) break;
            if (const LanePlace place{lead.lane, length - back}; is_hidden(place))
                return RelocationPoint{place, lead.itinerary, network_.lane(arrival).junction,
                                       lead.metres + to_metres(back)};
        }
        for (const LaneId turn : network_.entries(lead.lane)) {
            const std::optional<Lead> farther =
                lead_through(turn, lead.itinerary, lead.metres + to_metres(length));
            if (farther && farther->metres < longest &&
                std::ranges::count(leads_, farther->lane, &Lead::lane) == 0)
                leads_.push_back(*farther);
        }
    }
    return std::nullopt;
}

std::optional<RelocationPoints::Lead> RelocationPoints::lead_through(LaneId turn,
                                                                     const Itinerary& itinerary,
                                                                     float metres) const {
    const LaneId source = network_.entries(turn).front();
    const Lane& lane = network_.lane(source);
    if (itinerary.full() || lane.is_for_buses || lane.is_service) return std::nullopt;
    return Lead{source, itinerary.preceded_by(index_of(turn) - index_of(lane.first_exit)),
                metres + to_metres(network_.lane(turn).length)};
}

std::optional<RelocationPoint> RelocationPoints::behind(RelocationPoint point, float metres,
                                                        Random& random) const {
    while (metres > to_metres(point.place.offset)) {
        const std::optional<Lead> lead =
            lead_through(random.one_of(network_.entries(point.place.lane)), point.itinerary,
                         to_metres(point.place.offset));
        if (!lead) return std::nullopt;
        metres = std::max(metres - lead->metres, 0.0f);
        point.place = {lead->lane, network_.lane(lead->lane).length - 1};
        point.itinerary = lead->itinerary;
    }
    point.place.offset -= std::min(to_distance(metres), point.place.offset);
    return point;
}

bool RelocationPoints::is_hidden(glm::vec2 position) const {
    return glm::distance(position, camera_.eye) >= nearest_to_eye &&
           !sight_.may_have_seen(Rect::around(position, pace_.radius));
}

}  // namespace malecon
