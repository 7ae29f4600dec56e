#include "bundles.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace malecon::xodr {
namespace {

constexpr double out_of_place = 0.05;  // metres by which a lane may be, to share a road
constexpr float narrowest_lane = 2.5f;

using Abreast = std::span<const Strand>;

/// The lanes are this far apart.
double pitch_of(Abreast lanes) {
    if (lanes.size() == 1) return std::max(lanes[0].width, narrowest_lane);
    const std::size_t middle = lanes[0].middle.size() / 2;
    return (lanes.front().middle[middle] - lanes.back().middle[middle]) /
           static_cast<double>(lanes.size() - 1);
}

/// The least and the most t at which each lane would have their middle.
glm::dvec2 middles_of(Abreast lanes, double pitch, std::size_t step) {
    glm::dvec2 range(std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest());
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const double t =
            lanes[i].middle[step] +
            pitch * (static_cast<double>(i) - static_cast<double>(lanes.size() - 1) / 2);
        range = {std::min(range.x, t), std::max(range.y, t)};
    }
    return range;
}

std::optional<float> limit_on(const Strand& strand) {
    return strand.road->limit_of(*strand.section, *strand.lane);
}

bool make_a_road(Abreast lanes, DrivingSide side) {
    constexpr double widest_gap = 0.5;  // metres between two lanes
    const double pitch = pitch_of(lanes);
    for (std::size_t i = 1; i < lanes.size(); ++i) {
        const Strand& left = lanes[i - 1];
        const Strand& right = lanes[i];
        if (pitch < narrowest_lane || pitch > (left.width + right.width) / 2 + widest_gap)
            return false;
        if (left.lane->goes_along == right.lane->goes_along
                ? limit_on(left) != limit_on(right)
                : left.lane->goes_along != (side == DrivingSide::left))
            return false;
    }
    for (std::size_t step = 0; step < lanes[0].middle.size(); ++step)
        if (const glm::dvec2 range = middles_of(lanes, pitch, step);
            range.y - range.x > 2 * out_of_place)
            return false;
    return true;
}

/// With the limit that it has if the file gives none.
std::pair<RoadClass, float> kind_of(const Strand& strand) {
    const std::string_view type =
        strand.road->type_at((strand.section->start + strand.section->end) / 2);
    const bool has_hard_shoulder =
        std::ranges::count(strand.section->lanes, "stop", &Lane::type) > 0;
    if (type == "motorway" || (type.empty() && has_hard_shoulder))
        return {RoadClass::motorway, 110};
    if (type == "townExpressway") return {RoadClass::primary, 80};
    if (type == "rural") return {RoadClass::secondary, 80};
    if (type == "townArterial") return {RoadClass::secondary, 50};
    if (type == "lowSpeed" || type == "townLocal" || type == "townPrivate" ||
        type == "townPlayStreet")
        return {RoadClass::residential, 30};
    return {RoadClass::tertiary, 50};
}

/// By what lies beyond its outermost lane, up to the next lane of traffic.
Kerbside kerbside_of(const Strand& outermost, int step) {
    const std::vector<Lane>& lanes = outermost.section->lanes;
    Kerbside side{.parking = Parking::none, .is_walked = false};
    for (std::size_t i = outermost.lane - lanes.data() + step; i < lanes.size() && !lanes[i].use();
         i += step) {
        if (lanes[i].type == "parking") side.parking = Parking::allowed;
        side.has_cycle_lane = side.has_cycle_lane || lanes[i].type == "biking";
        side.is_walked = side.is_walked || lanes[i].type == "sidewalk";
    }
    return side;
}

malecon::Road road_along(Abreast lanes, Warnings& warnings) {
    const Strand& first = lanes.front();
    const double pitch = pitch_of(lanes);
    const auto [road_class, usual_limit] = kind_of(first);
    malecon::Road road{.lanes_forward = 0,
                       .lanes_backward = 0,
                       .lane_width = static_cast<float>(pitch),
                       .road_class = road_class,
                       .name = first.road->name,
                       .kerbsides = {kerbside_of(lanes.back(), 1), kerbside_of(first, -1)}};
    road.is_rural = !road.kerbsides[0].is_walked && !road.kerbsides[1].is_walked;
    for (std::size_t step = 0; step < first.middle.size(); ++step) {
        const glm::dvec2 range = middles_of(lanes, pitch, step);
        road.centre.push_back(first.road->point_at(first.s_of(step), (range.x + range.y) / 2));
    }
    for (const Strand& strand : lanes) {
        const std::optional<float> given = limit_on(strand);
        if (!given)
            warnings.count("Lanes with no speed limit, given one by the type of their road");
        const float limit = given.value_or(usual_limit * kilometres_per_hour);
        const LaneRule rule{strand.lane->use().value()};
        if (rule.use == LaneUse::closed)
            warnings.count("Lanes for both directions, drawn but left empty");
        if (strand.lane->goes_along) {
            ++road.lanes_forward;
            road.speed_limit = limit;
            road.rules_forward.push_back(rule);
        } else {
            ++road.lanes_backward;
            road.speed_limit_backward = limit;
            road.rules_backward.insert(road.rules_backward.begin(), rule);
        }
    }
    return road;
}

/// Whether the one is just more of the other, in the next section.
bool carries_on(const Bundle& next, const Bundle& bundle, std::span<const Strand> strands) {
    constexpr float touching = 0.05f;  // metres
    const malecon::Road& one = bundle.road;
    const malecon::Road& other = next.road;
    const auto traits_of = [](const malecon::Road& road) {
        return std::tie(road.rules_forward, road.rules_backward, road.speed_limit,
                        road.speed_limit_backward, road.road_class, road.is_rural);
    };
    if (traits_of(one) != traits_of(other) ||
        glm::distance(one.centre.back(), other.centre.front()) > touching ||
        std::abs(one.lane_width - other.lane_width) > (one.lane_count() == 1 ? 1 : 0.01f))
        return false;
    for (std::size_t i = 0; i < bundle.lasts.size(); ++i) {
        std::size_t from = bundle.lasts[i];
        std::size_t to = next.firsts[i];
        if (strands[from].lane->use() == LaneUse::closed) continue;
        if (!strands[from].lane->goes_along) std::swap(from, to);
        if (strands[from].next != std::vector{to} || strands[to].before.size() != 1 ||
            !strands[from].orders.empty())
            return false;
    }
    return true;
}

/// How many of a section's lanes, from the left, to bundle: all of them, or else as many as run
/// together one way.
std::size_t next_bundle_in(Abreast lanes, DrivingSide side) {
    if (make_a_road(lanes, side)) return lanes.size();
    std::size_t count = 1;
    while (count < lanes.size() && lanes[count].lane->goes_along == lanes[0].lane->goes_along &&
           make_a_road(lanes.first(count + 1), side))
        ++count;
    return count;
}

}  // namespace

std::vector<Bundle> bundles_of(std::span<const Strand> strands, DrivingSide side,
                               Warnings& warnings) {
    std::vector<Bundle> bundles;
    for (std::size_t first = 0, count = 0; first < strands.size(); first += count) {
        const Abreast rest = strands.subspan(first);
        const Abreast section(rest.begin(), std::ranges::find_if(rest, [&](const Strand& other) {
                                  return other.section != rest[0].section;
                              }));
        count = next_bundle_in(section, side);
        if (!rest[0].road->junction.empty()) continue;
        Bundle bundle{{}, {}, road_along(section.first(count), warnings)};
        for (std::size_t i = first; i < first + count; ++i) bundle.firsts.push_back(i);
        bundle.lasts = bundle.firsts;

        auto earlier = bundles.rbegin();
        const auto is_of_this_road = [&] {
            return earlier != bundles.rend() && strands[earlier->lasts[0]].road == rest[0].road;
        };
        while (is_of_this_road() && !(strands[earlier->lasts[0]].section + 1 == rest[0].section &&
                                      carries_on(bundle, *earlier, strands)))
            ++earlier;
        if (is_of_this_road()) {
            earlier->lasts = bundle.lasts;
            earlier->road.centre.insert(earlier->road.centre.end(), bundle.road.centre.begin() + 1,
                                        bundle.road.centre.end());
        } else {
            bundles.push_back(std::move(bundle));
        }
    }
    for (Bundle& bundle : bundles) bundle.road.centre = simplified(bundle.road.centre);
    return bundles;
}

Polyline simplified(const Polyline& line) {
    constexpr float tolerance = 0.01f;  // metres
    Polyline kept{line.front()};
    std::vector<std::size_t> ends{line.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
        const glm::vec3 chord = line[ends.back()] - line[start];
        std::pair farthest(tolerance, start);
        for (std::size_t i = start + 1; i < ends.back(); ++i) {
            const glm::vec3 offset = line[i] - line[start];
            const float share = std::clamp(
                glm::dot(offset, chord) / std::max(glm::dot(chord, chord), tolerance), 0.0f, 1.0f);
            farthest = std::max(farthest, {glm::distance(offset, chord * share), i});
        }
        if (farthest.second != start) {
            ends.push_back(farthest.second);
        } else {
            start = ends.back();
            ends.pop_back();
            kept.push_back(line[start]);
        }
    }
    return kept;
}

}  // namespace malecon::xodr
