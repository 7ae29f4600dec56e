// OpenDRIVE gives heights only to roads, so the ground is stretched between them.
#include <malecon/culling/grid.hpp>

#include "import/elevation/voids.hpp"
#include "xodr_plan.hpp"

namespace malecon::xodr {
namespace {

/// Along the lanes of motor traffic.
std::vector<glm::vec3> samples_of(std::span<const Road> roads) {
    constexpr double stride = 2;  // metres
    std::vector<glm::vec3> samples;
    for (const Road& road : roads)
        for (const Section& section : road.sections)
            for (int step = 0; section.start + step * stride < section.end; ++step) {
                const double s = section.start + step * stride;
                const std::vector<glm::dvec2> edges = road.edges_at(section, s);
                for (std::size_t i = 0; i < edges.size(); ++i)
                    if (section.lanes[i].use())
                        samples.push_back(road.point_at(s, (edges[i].x + edges[i].y) / 2));
            }
    return samples;
}

/// Where one road passes over another, it is at the lower.
HeightField field_under(std::span<const glm::vec3> samples, const Rect& area) {
    constexpr float most_across = 800;  // samples
    constexpr float overpass = 3.5f;    // metres above another road
    const float spacing =
        std::max({4.0f, area.size().x / most_across, area.size().y / most_across});
    const float reach = 2 * spacing;
    HeightField field{area.min, spacing, Cell(area.size() / spacing) + 2, {}};
    const Grid lattice{area.min - spacing / 2, spacing, field.size};
    const auto for_each_near = [&](auto visit) {
        for (const glm::vec3 sample : samples)
            lattice.cells_in(Rect::around(sample, reach)).for_each([&](Cell at) {
                visit(field.index_of(at), sample.z,
                      glm::distance(field.place_of(at), glm::vec2(sample)));
            });
    };
    std::vector<float> lowest(lattice.cell_count(), std::numeric_limits<float>::max());
    for_each_near([&](std::size_t at, float height, float /*distance*/) {
        lowest[at] = std::min(lowest[at], height);
    });
    std::vector<glm::vec2> sums(lattice.cell_count());
    for_each_near([&](std::size_t at, float height, float distance) {
        if (height < lowest[at] + overpass + 0.2f * reach)
            sums[at] += glm::vec2(height, 1) / std::pow(1 + distance * distance, 2.0f);
    });
    for (const glm::vec2 sum : sums) field.heights.push_back(sum.y > 0 ? sum.x / sum.y : NAN);
    fill_voids(field);
    return field;
}

}  // namespace

void add_ground(CityPlan& plan, std::span<const Road> roads) {
    constexpr float level = 0.02f;  // metres
    constexpr float margin = 200;
    const std::vector<glm::vec3> samples = samples_of(roads);
    Rect area;
    for (const glm::vec3 sample : samples) area.add(sample);
    if (std::ranges::any_of(samples, [](glm::vec3 sample) { return std::abs(sample.z) > level; }))
        plan.ground.push_back(field_under(samples, area.grown(margin)));
    const auto set_down = [&](glm::vec3& point) {
        point.z = plan.ground.empty() ? 0 : point.z - height_in(plan.ground, point);
    };
    for (Junction& junction : plan.roads.junctions) set_down(junction.position);
    for (malecon::Road& road : plan.roads.roads) {
        // Heights over the ground go straight from point to point, so those must be close.
        Polyline dense{road.centre.front()};
        for (std::size_t i = 1; i < road.centre.size(); ++i) {
            const int parts =
                plan.ground.empty()
                    ? 1
                    : 1 + static_cast<int>(glm::distance(road.centre[i - 1], road.centre[i]) /
                                           grade_spacing);
            for (int part = 1; part <= parts; ++part)
                dense.push_back(glm::mix(road.centre[i - 1], road.centre[i],
                                         static_cast<float>(part) / static_cast<float>(parts)));
        }
        std::ranges::for_each(dense, set_down);
        road.centre = std::move(dense);
    }
}

}  // namespace malecon::xodr
