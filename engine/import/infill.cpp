// Lots are tried along each street, row behind row. One is built on if it touches nothing.
#include "infill.hpp"

#include <fmt/format.h>
#include <malecon/culling/grid.hpp>
#include <malecon/traffic/random.hpp>

#include "city/roads/streets.hpp"
#include "city/swath.hpp"

namespace malecon {
namespace {

constexpr int rows_of_lots = 4;
constexpr float row_depth = 19;  // metres

/// The lines that a lot must keep its distance from, and the shapes that it must keep out of.
class TakenGround {
public:
    TakenGround(const CityPlan& plan, const Rect& extent)
        : grid_(Grid::covering(extent,
                               std::max({48.0f, extent.size().x / 500, extent.size().y / 500}))),
          squares_(grid_.cell_count()) {
        for (const Road& road : plan.roads.roads)
            add_line(line_of(road.centre), road.width() / 2 + pavement_width(road));
        for (const Footway& way : plan.footways) add_line(way.centre, way.width / 2 + 0.5f);
        for (const Prop& prop : plan.props)
            add_line(prop.line, prop.kind >= Prop::Kind::railway ? 4 : 0.5f);
        for (const Building& building : plan.buildings)
            for (const Solid& solid : building.solids) add_shape(solid.footprint, 1);
        for (const Area& area : plan.areas) add_shape(area.shape, 1);
    }

    bool is_free(const Polygon& lot) const {
        bool is_clear = true;
        grid_.cells_in(bounds_of(lot)).for_each([&](Cell cell) {
            const Square& square = squares_[grid_.index_of(cell)];
            for (const Swath& edge : square.edges)
                is_clear = is_clear && !edge.meets(lot) && !contains(lot, edge.from);
            for (const std::size_t shape : square.shapes)
                is_clear = is_clear && !contains(shapes_[shape], lot.rings.front().front());
        });
        return is_clear;
    }

    void add_shape(const Polygon& shape, float margin) {
        for_each_edge(shape, [&](glm::vec2 from, glm::vec2 to) { add_edge({from, to, margin}); });
        grid_.cells_in(bounds_of(shape)).for_each([&](Cell cell) {
            squares_[grid_.index_of(cell)].shapes.push_back(shapes_.size());
        });
        shapes_.push_back(shape);
    }

private:
    struct Square {
        std::vector<Swath> edges;
        std::vector<std::size_t> shapes;
    };

    void add_line(const Line& line, float margin) {
        for (std::size_t i = 1; i < line.size(); ++i) add_edge({line[i - 1], line[i], margin});
    }
    void add_edge(const Swath& edge) {
        grid_.cells_in(edge.bounds()).for_each([&](Cell cell) {
            squares_[grid_.index_of(cell)].edges.push_back(edge);
        });
    }

    Grid grid_;
    std::vector<Square> squares_;
    std::vector<Polygon> shapes_;
};

/// Main roads are lined with terraces. All else is houses, with a tree here and there.
void fill_row(CityPlan& plan, TakenGround& taken, const Road& road, int row, float side,
              Random& random) {
    constexpr float apart = 0.05f;  // metres, at the least
    const bool is_terrace = row == 0 && road.road_class <= RoadClass::tertiary;
    const float length = length_of(road.centre);
    for (float start = 0; start + 5 < length;) {
        const float width = random.between(8, is_terrace ? 20 : 13);
        const Polyline stretch = cut(road.centre, start, std::min(start + width, length));
        const glm::vec2 chord = stretch.back() - stretch.front();
        const glm::vec2 out = side * left_of(chord) / std::max(glm::length(chord), apart);
        const float setback = road.width() / 2 + pavement_width(road) +
                              static_cast<float>(row) * row_depth +
                              (is_terrace ? 0.6f : random.between(1.5f, 4));
        const glm::vec2 corner = glm::vec2(stretch.front()) + out * setback;
        const glm::vec2 depth = out * random.between(9, 13);
        Polygon lot{{{corner, corner + chord, corner + chord + depth, corner + depth}}};
        if (side < 0) std::ranges::reverse(lot.rings.front());
        if (glm::length(chord) < 5 || !taken.is_free(lot)) {
            start += 3;
            continue;
        }
        start += width + (is_terrace ? 4 * apart : random.between(3, 7));
        taken.add_shape(lot, is_terrace ? apart : 1);
        if (random.chance(is_terrace ? 0.1f : 0.25f)) {
            plan.trees.push_back({corner + chord / 2.0f + depth / 3.0f, random.between(9, 14),
                                  TreeKind::broadleaf, true});
            continue;
        }
        Solid solid{.footprint = std::move(lot), .top = is_terrace ? 11.0f : 7.4f};
        solid.mapped.height = Mapped::Height::guessed;
        plan.buildings.push_back({{std::move(solid)},
                                  Design().walls.front(),
                                  Facade::terrace,
                                  false,
                                  is_terrace ? BuildingKind::terrace : BuildingKind::house});
    }
}

}  // namespace

void fill_blocks(CityPlan& plan) {
    constexpr std::size_t most = 200'000;
    Rect extent = Rect::around({}, 0);
    for (const Road& road : plan.roads.roads) extent.add(bounds_of(line_of(road.centre)));
    TakenGround taken(plan, extent.grown((rows_of_lots + 2) * row_depth));
    const std::size_t mapped = plan.buildings.size();
    const auto invented = [&] { return plan.buildings.size() - mapped; };
    const auto is_level = [](glm::vec3 point) {
        return point.z == 0;
    };  // in a plan, with the ground
    Random random(1);
    for (int row = 0; row < rows_of_lots; ++row)
        for (const Road& road : plan.roads.roads)
            if (has_pavement(road) && std::ranges::all_of(road.centre, is_level) &&
                invented() < most)
                for (const float side : {1.0f, -1.0f})
                    fill_row(plan, taken, road, row, side, random);
    plan.warnings.push_back(
        fmt::format("Buildings invented to fill the blocks, which are not on the map: {}{}",
                    invented(), invented() >= most ? ", and that is the limit" : ""));
    if (invented() > 0)
        plan.credit.append(plan.credit.empty() ? "" : ". ").append("Some buildings are invented");
}

}  // namespace malecon
