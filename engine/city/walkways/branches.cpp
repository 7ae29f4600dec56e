#include "branches.hpp"

#include "city/objects/doorways.hpp"
#include "city/objects/extents.hpp"
#include "city/objects/footways.hpp"
#include "city/roads/kerbsides.hpp"
#include "city/roads/streets.hpp"
#include "pavements.hpp"

namespace malecon {

/// At both ends, where the map has one, and now and then in the middle of a side street.
void BranchFinder::add_crossings(RoadId id, std::vector<Branch>& branches) const {
    constexpr float between_short_cuts = 70;  // metres
    const Road& road = city_.network.road(id);
    const auto [start, end] = city_.network.span(id);
    if (!has_pavement(road) || end - start < crossing_depth + 1) return;
    std::array<bool, 2> is_mapped{};
    bool has_mid_block = false;
    for (const RoadCrossing& crossing : crossings_on(city_, id))
        if (is_mid_block(city_, crossing)) {
            has_mid_block = true;
            add_crossing(
                id, crossing.metres,
                crossing.is_marked ? PathKind::marked_crossing : PathKind::unmarked_crossing,
                branches);
        } else {
            is_mapped[2 * crossing.metres < start + end ? 0 : 1] = true;
        }
    for (const std::size_t at : {0, 1}) {
        const bool is_marked = city_.network.has_crossing(id, at == 0 ? road.from : road.to);
        if (is_marked || is_mapped[at] || road.lane_count() <= 2)
            add_crossing(id, at == 0 ? start + crossing_depth / 2 : end - crossing_depth / 2,
                         is_marked ? PathKind::marked_crossing : PathKind::unmarked_crossing,
                         branches);
    }
    if (!has_mid_block && road.lane_count() <= 2 && road.road_class >= RoadClass::tertiary &&
        end - start > between_short_cuts)
        add_crossing(id, glm::mix(start, end, Random(index_of(id)).between(0.3f, 0.7f)),
                     PathKind::short_cut, branches);
}

/// Where a side has no pavement, as when each direction is a road of its own, it goes on to the
/// next.
void BranchFinder::add_crossing(RoadId id, float metres, PathKind kind,
                                std::vector<Branch>& branches) const {
    constexpr float stride = 3;  // metres, as are the next two
    constexpr float within = 1.8f;
    constexpr float kerb = 1.8f;  // in from each end
    const int most_strides = kind == PathKind::marked_crossing ? 4 : 1;
    Branch branch{{{}, kind}};
    for (const std::size_t side : {0, 1})
        for (int i = 0; i <= most_strides && !branch.joints[side]; ++i) {
            const float out = usual_inset + static_cast<float>(i) * stride;
            branch.joints[side] =
                sketch_.nearest(Kerb(city_, id, side).at(metres, out).position, within, pavements_);
        }
    if (!branch.joints[0] || !branch.joints[1]) return;
    const glm::vec3 from = branch.joints[0]->point;
    const glm::vec3 to = branch.joints[1]->point;
    if (glm::distance(from, to) < 2.5f * kerb || !clearance_.is_open(from, to)) return;
    const glm::vec2 step = glm::normalize(to - from) * kerb;
    branch.way.line = {
        from, {glm::vec2(from) + step, road_level}, {glm::vec2(to) - step, road_level}, to};
    branch.way.crowd = sketch_.way(branch.joints[0]->way).crowd;
    branches.push_back(std::move(branch));
}

void BranchFinder::add_bus_stops(RoadId id, std::vector<Branch>& branches) const {
    constexpr float waiting_inset = 1;  // metres, as is the next
    constexpr float within = 3;
    const RoadNetwork& network = city_.network;
    for (const Lane& lane : network.lanes_of(id))
        for (const LanePlace stop : network.bus_stops_on(network.id_of(lane)))
            for (const float back : {1.5f, 3.5f, 5.5f}) {
                const Pose pose = network.pose_at(stop);
                const glm::vec2 outward = left_of(pose.forward()) * network.kerb_side();
                const glm::vec2 place = glm::vec2(pose.position) - pose.forward() * back +
                                        outward * (network.road(id).lane_width / 2 + waiting_inset);
                const std::optional<Joint> joint = sketch_.nearest(place, within, pavements_);
                if (joint && glm::distance(glm::vec2(joint->point), place) > straying &&
                    clearance_.is_walkable(joint->point, place))
                    add_spur(*joint, {place, place - outward * 0.02f}, PathKind::bus_stop,
                             branches);
            }
}

void BranchFinder::add_doorways(const Building& building, std::vector<Branch>& branches) const {
    constexpr float within = 7;  // metres
    constexpr float hall = Doorway::depth - Doorway::width / 2;
    constexpr float hidden = Doorway::length - Doorway::width / 2;
    for (const Doorway& door : doorways_of(city_, building)) {
        const glm::vec2 step = door.at(-path_margin - 0.01f, 0);
        const std::optional<Joint> joint = sketch_.nearest(step, within);
        if (!joint || !clearance_.is_walkable(joint->point, step)) continue;
        add_spur(*joint,
                 {step, door.at(hall, 0), door.at(hall, hidden), door.at(hall, hidden + 0.02f)},
                 PathKind::doorway, branches);
    }
}

void BranchFinder::add_spur(const Joint& start, std::initializer_list<glm::vec2> line,
                            PathKind kind, std::vector<Branch>& branches) const {
    constexpr float same_place = 0.01f;  // metres
    Branch branch{{{start.point}, kind, sketch_.way(start.way).crowd}, {start}};
    for (const glm::vec2 point : line)
        if (glm::distance(point, glm::vec2(branch.way.line.back())) > same_place)
            branch.way.line.emplace_back(point, pavement_level);
    branches.push_back(std::move(branch));
}

void BranchFinder::add_way_to_pavement(glm::vec3 from, std::vector<Branch>& branches) const {
    constexpr float within = 9;  // metres
    const std::optional<Joint> joint = sketch_.nearest(from, within, pavements_);
    if (joint && glm::distance(glm::vec2(joint->point), glm::vec2(from)) > straying &&
        clearance_.is_walkable(from, joint->point))
        branches.push_back({{{from, joint->point}, PathKind::pavement, 0.6f}, {joint}});
}

}  // namespace malecon
