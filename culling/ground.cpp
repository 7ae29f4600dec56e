// Questions about the ground. ground_work.cpp shapes it.
#include <malecon/culling/ground.hpp>

#include <algorithm>

namespace malecon {
namespace {

/// Squares are cut along one diagonal and the other in turn, like a chessboard.
bool is_cut_from_south_west(Cell square) { return ((square.x + square.y) & 1) == 0; }

/// `corners` are south-west, south-east, north-west and north-east.
float height_in_square(Cell square, const std::array<float, 4>& corners, glm::vec2 share) {
    const auto [sw, se, nw, ne] = corners;
    if (is_cut_from_south_west(square))
        return share.x > share.y ? sw + (se - sw) * share.x + (ne - se) * share.y
                                 : sw + (ne - nw) * share.x + (nw - sw) * share.y;
    return share.x + share.y < 1 ? sw + (se - sw) * share.x + (nw - sw) * share.y
                                 : ne + (nw - ne) * (1 - share.x) + (se - ne) * (1 - share.y);
}

constexpr std::array<Cell, 4> square_corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

std::size_t point_at(Cell point) {
    return static_cast<std::size_t>(point.y) * (Ground::steps + 1) + point.x;
}

}  // namespace

Ground::Ground(std::vector<HeightField> survey, const Rect& area) : survey_(std::move(survey)) {
    const CellRange cells = cells_in(area);
    first_cell_ = cells.first;
    corners_ = {rect_of(first_cell_).min, cell_size, cells.last - cells.first + 2, {}};
    corners_.heights.reserve(static_cast<std::size_t>(corners_.size.x) * corners_.size.y);
    CellRange{{0, 0}, corners_.size - 1}.for_each([&](Cell sample) {
        corners_.heights.push_back(height_in(survey_, corners_.place_of(sample)));
    });
    detail_at_.assign(corners_.heights.size(), no_detail);
}

CellRange Ground::cells_in(const Rect& area) {
    const Cell first = glm::floor(area.min / cell_size);
    return {first, glm::max(Cell(glm::ceil(area.max / cell_size)) - 1, first)};
}

std::optional<std::size_t> Ground::slot_of(Cell cell) const {
    const Cell sample = cell - first_cell_;
    return Grid{{}, cell_size, corners_.size}.contains(sample)
               ? std::optional(corners_.index_of(sample))
               : std::nullopt;
}

float Ground::corner(Cell cell) const {
    const std::optional<std::size_t> slot = slot_of(cell);
    return slot ? corners_.heights[*slot] : height_in(survey_, rect_of(cell).min);
}

const Ground::Detail* Ground::detail_of(Cell cell) const {
    const std::optional<std::size_t> slot = slot_of(cell);
    return slot && detail_at_[*slot] != no_detail ? &details_[detail_at_[*slot]] : nullptr;
}

float Ground::sample(glm::vec2 place) const {
    const Cell cell = glm::floor(place / cell_size);
    const glm::vec2 within = place / cell_size - glm::vec2(cell);
    std::array<float, 4> heights{};
    const Detail* detail = detail_of(cell);
    if (detail == nullptr) {
        for (std::size_t i = 0; i < 4; ++i) heights[i] = corner(cell + square_corners[i]);
        return height_in_square(cell, heights, within);
    }
    const Cell square = glm::min(Cell(within * float{steps}), steps - 1);
    for (std::size_t i = 0; i < 4; ++i)
        heights[i] = detail->heights[point_at(square + square_corners[i])];
    return height_in_square(square, heights, within * float{steps} - glm::vec2(square));
}

Ground::Heights Ground::heights_of(Cell cell) const {
    if (const Detail* detail = detail_of(cell)) return detail->heights;
    std::array<float, 4> corners{};
    for (std::size_t i = 0; i < 4; ++i) corners[i] = corner(cell + square_corners[i]);
    Heights heights{};
    CellRange{{0, 0}, Cell(steps)}.for_each([&](Cell point) {
        heights[point_at(point)] = height_in_square(cell, corners, glm::vec2(point) / float{steps});
    });
    return heights;
}

HeightField Ground::lattice_in(const Rect& area) const {
    const Cell first = glm::round(area.min / step);
    HeightField points{area.min, step, Cell(glm::round(area.size() / step)) + 1, {}};
    points.heights.resize(static_cast<std::size_t>(points.size.x) * points.size.y);
    cells_in(area).for_each([&](Cell cell) {
        const Detail* detail = detail_of(cell);
        std::array<float, 4> corners{};
        for (std::size_t i = 0; i < 4 && detail == nullptr; ++i)
            corners[i] = corner(cell + square_corners[i]);
        const Cell start = cell * steps - first;
        CellRange{glm::max(start, 0), glm::min(start + steps, points.size - 1)}.for_each(
            [&](Cell at) {
                points[at] =
                    detail != nullptr
                        ? detail->heights[point_at(at - start)]
                        : height_in_square(cell, corners, glm::vec2(at - start) / float{steps});
            });
    });
    return points;
}

glm::vec2 Ground::slope_at(glm::vec2 place, float reach) const {
    const auto across = [&](glm::vec2 way) { return at(place + way) - at(place - way); };
    return glm::vec2(across({reach, 0}), across({0, reach})) / (2 * reach);
}

HeightRange Ground::range_in(const Rect& area) const {
    if (is_flat()) return {0, 0};
    HeightRange range;
    const CellRange cells = cells_in(area);
    CellRange{cells.first, cells.last + 1}.for_each([&](Cell cell) { range.add(corner(cell)); });
    cells.for_each([&](Cell cell) {
        if (const Detail* detail = detail_of(cell)) range.add(detail->range);
    });
    return range;
}

float Ground::lowest_in(const Rect& area) const {
    if (is_flat()) return 0;
    HeightRange range;
    CellRange{glm::floor(area.min / step), glm::ceil(area.max / step)}.for_each(
        [&](Cell point) { range.add(at(glm::vec2(point) * step)); });
    return range.low;
}

HeightRange Ground::rough_range_in(const Rect& area) const {
    if (corners_.bounds().overlaps(area)) return range_in(area);
    HeightRange range;
    for (const HeightField& field : survey_) {
        if (&field != &survey_.back() && !field.bounds().overlaps(area)) continue;
        const auto sample_at = [&](glm::vec2 place) {
            return glm::clamp(Cell(glm::floor((place - field.origin) / field.spacing)), Cell(0),
                              field.size - 2);
        };
        CellRange{sample_at(area.min), sample_at(area.max) + 1}.for_each(
            [&](Cell sample) { range.add(field[sample]); });
    }
    return range;
}

std::optional<float> Ground::first_hit(glm::vec3 from, glm::vec3 to) const {
    if (rise_of(from) < 0) return 0;
    if (is_flat()) return to.z < 0 ? std::optional(from.z / (from.z - to.z)) : std::nullopt;
    constexpr float shortest_stride = 0.5f;  // metres
    constexpr float longest_stride = 4;
    const float length = glm::distance(from, to);
    float rise = 0;
    for (float share = 0; share < 1;) {
        const float stride = std::clamp(rise / 2, shortest_stride, longest_stride);
        const float next = std::min(share + stride / length, 1.0f);
        rise = rise_of(glm::mix(from, to, next));
        if (rise < 0) return share;
        share = next;
    }
    return std::nullopt;
}

void Ground::add_triangles(Cell cell, std::vector<Triangle>& triangles) const {
    const Detail* detail = detail_of(cell);
    const auto vertex = [&](Cell point) {
        return glm::vec3(place_of(cell, point_at(point)), detail != nullptr
                                                              ? detail->heights[point_at(point)]
                                                              : corner(cell + point / steps));
    };
    // The long side runs from `a` to `b`.
    const auto split = [&](const auto& again, Cell a, Cell b, Cell apex) -> void {
        const Cell middle = (a + b) / 2;
        if (detail == nullptr || middle * 2 != a + b || !detail->is_used[point_at(middle)])
            return triangles.push_back({vertex(a), vertex(b), vertex(apex)});
        again(again, apex, a, middle);
        again(again, b, apex, middle);
    };
    const std::array<Cell, 4> ring{{{0, 0}, {steps, 0}, {steps, steps}, {0, steps}}};
    for (std::size_t i = is_cut_from_south_west(cell) ? 0 : 1; i < 4; i += 2)
        split(split, ring[i], ring[(i + 2) % 4], ring[(i + 3) % 4]);
}

}  // namespace malecon
