#include "stations.hpp"

#include "city/city.hpp"

namespace malecon {

std::vector<Station> stations_of(const RoadPlan& plan) {
    std::vector<Station> stations;
    auto next_node = static_cast<Heights::Node>(plan.junctions.size());
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i) {
        const Road& road = plan.roads[i];
        const std::size_t first = stations.size();
        for (std::size_t point = 1; point < road.centre.size(); ++point) {
            const glm::vec3 from = road.centre[point - 1];
            const glm::vec3 span = road.centre[point] - from;
            const int count = 1 + static_cast<int>(glm::length(glm::vec2(span)) / grade_spacing);
            const glm::vec3 step = span / static_cast<float>(count);
            for (int j = 0; j < count; ++j) {
                const glm::vec3 at = from + step * static_cast<float>(j);
                stations.push_back({at, step, at.z, next_node++, i, j == 0});
            }
        }
        stations[first].node = static_cast<Heights::Node>(road.from);
        const glm::vec3 end = road.centre.back();
        stations.push_back({end, {}, end.z, static_cast<Heights::Node>(road.to), i, true});
    }
    return stations;
}

void for_each_close_pair(const RoadPlan& plan, std::span<const Station> stations, float gap,
                         const std::function<void(const Station&, const Station&)>& visit) {
    std::vector<float> reaches;
    std::vector<Rect> squares;
    Rect extent;
    for (const Station& station : stations) {
        reaches.push_back(plan.roads[station.road].width() / 2 + gap / 2);
        extent.add(squares.emplace_back(Rect::around(station.place, reaches.back())));
    }
    const float cell_size =
        std::max({grid_cell_size, extent.size().x / 2000, extent.size().y / 2000});
    const RectIndex index(Grid::covering(extent, cell_size), squares);
    for (std::size_t i = 0; i < stations.size(); ++i)
        index.for_each_in(squares[i], [&](std::uint32_t j) {
            if (i != j &&
                glm::distance(stations[i].place, stations[j].place) < reaches[i] + reaches[j])
                visit(stations[i], stations[j]);
        });
}

}  // namespace malecon
