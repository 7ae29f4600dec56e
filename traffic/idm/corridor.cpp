#include "corridor.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace malecon {
namespace {

constexpr float corridor_margin = 0.15f;  // metres, which also fills in between two discs
constexpr float widest_swing = 4;         // metres from a lane's line to the edge of its corridor
constexpr float notable_swing = 0.1f;     // metres

/// The length and width that hold every vehicle of a size.
constexpr glm::vec2 largest_body(bool large) {
    glm::vec2 size(0, 0);
    for (const VehicleModel& model : vehicle_models)
        if (large || !model.is_large())
            size = {std::max(size.x, model.length), std::max(size.y, model.width)};
    return size;
}

/// Beyond its ends, a turn goes on along the lanes that it joins, and a road lane goes straight on.
glm::vec3 position_at(const RoadNetwork& network, LaneId id, float station) {
    if (const Lane& lane = network.lane(id); lane.is_turn && station < 0) {
        id = network.entries(id).front();
        station += network.lane(id).metres();
    } else if (lane.is_turn && station > lane.metres()) {
        id = lane.first_exit;
        station -= lane.metres();
    }
    const float within = std::clamp(station, 0.0f, network.lane(id).metres());
    const Pose pose = network.pose_at(network.place_at(id, within));
    return station == within ? pose.position
                             : pose.position + glm::vec3(pose.forward() * (station - within), 0);
}

/// For each point of `line`, how far right (negative) and left of it a body's axis ever lies.
/// The body's axles are `axle` points, and its ends `half` points, from its middle.
void find_swings(std::span<const glm::vec3> line, std::span<const glm::vec2> normals, int axle,
                 int half, float spacing, std::span<glm::vec2> swings) {
    for (int middle = half; middle + half < std::ssize(line); ++middle) {
        const glm::vec2 rear = line[middle - axle];
        const glm::vec2 front = line[middle + axle];
        if (rear == front) continue;
        const glm::vec2 step = glm::normalize(front - rear) * spacing;
        for (int i = middle - half; i <= middle + half; ++i) {
            const glm::vec2 on_axis = (rear + front) / 2.0f + step * static_cast<float>(i - middle);
            const float aside = glm::dot(on_axis - glm::vec2(line[i]), normals[i]);
            swings[i] = {std::min(swings[i].x, aside), std::max(swings[i].y, aside)};
        }
    }
}

}  // namespace

Corridor corridor_of(const RoadNetwork& network, LaneId id, Sweeper sweeper,
                     std::pmr::memory_resource* memory) {
    const Lane& lane = network.lane(id);
    const glm::vec2 body = largest_body(sweeper == Sweeper::any && lane.admits_large);
    const float margin = sweeper == Sweeper::any ? corridor_margin : corridor_margin / 3;
    const int steps =
        static_cast<int>(std::ceil(lane.metres() * (sweeper == Sweeper::any ? 1.0f : 2.0f)));
    const float spacing = steps > 1 ? lane.metres() / static_cast<float>(steps) : 1;
    const int axle = static_cast<int>(std::lround(body.x * axle_share / spacing));
    const int half = std::max(static_cast<int>(std::lround(body.x / 2 / spacing)), axle);
    const int beyond = axle + half;
    const auto station_of = [&](std::size_t i) {
        return static_cast<float>(static_cast<int>(i) - beyond) * spacing;
    };

    std::pmr::vector<glm::vec3> line(steps + 2 * beyond + 1, memory);
    std::pmr::vector<glm::vec2> normals(line.size(), memory);
    std::pmr::vector<glm::vec2> swings(line.size(), memory);
    if (const std::span<const LanePoint> points = network.points(id);
        !lane.is_turn && points.size() == 2) {
        // Nothing swings on a straight.
        const glm::vec3 along = (points[1].pose.position - points[0].pose.position) / lane.metres();
        for (std::size_t i = 0; i < line.size(); ++i)
            line[i] = points[0].pose.position + along * station_of(i);
    } else {
        for (std::size_t i = 0; i < line.size(); ++i)
            line[i] = position_at(network, id, station_of(i));
        for (std::size_t i = 1; i + 1 < line.size(); ++i) {
            const glm::vec2 along = line[i + 1] - line[i - 1];
            normals[i] = glm::vec2(-along.y, along.x) / std::max(glm::length(along), spacing);
        }
        find_swings(line, normals, axle, half, spacing, swings);
    }

    Corridor corridor{std::pmr::vector<Corridor::Disc>(memory), std::pmr::vector<Reach>(memory)};
    corridor.discs.reserve(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        const float swing = swings[i].y - swings[i].x;
        const bool is_within = station_of(i) >= 0 && static_cast<int>(i) <= beyond + steps;
        if (!is_within && (!lane.is_turn || swing < notable_swing)) continue;
        const glm::vec2 centre =
            glm::vec2(line[i]) + normals[i] * (swings[i].x + swings[i].y) / 2.0f;
        const float radius = (body.y + swing) / 2 + margin;
        const Reach box{centre - radius, centre + radius};
        if (corridor.discs.empty()) corridor.bounds = box;
        if (corridor.discs.size() % Corridor::discs_per_stretch == 0)
            corridor.stretches.push_back(box);
        corridor.discs.push_back({{centre, line[i].z}, radius, station_of(i)});
        add(corridor.stretches.back(), box);
        add(corridor.bounds, box);
    }
    return corridor;
}

Reach rough_bounds_of(const RoadNetwork& network, LaneId lane) {
    const glm::vec2 start = network.points(lane).front().pose.position;
    Reach box{start, start};
    for (const LanePoint& point : network.points(lane))
        add(box, {point.pose.position, point.pose.position});
    const float margin = widest_swing + (network.lane(lane).is_turn ? largest_body(true).x / 2 : 0);
    return {box.min - margin, box.max + margin};
}

Reach rough_bounds_with_turns(const RoadNetwork& network, LaneId id) {
    const Lane& lane = network.lane(id);
    float reach = 0;
    for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
        reach = std::max(reach, network.lane(lane.exit(choice)).metres());
    reach += widest_swing + largest_body(true).x / 2;
    const glm::vec2 end = network.points(id).back().pose.position;
    Reach box = rough_bounds_of(network, id);
    add(box, {end - reach, end + reach});
    return box;
}

}  // namespace malecon
