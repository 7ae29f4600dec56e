#include "drape.hpp"

#include <algorithm>
#include <utility>

#include "meshes.hpp"

namespace malecon {
namespace {

constexpr float hairline = 0.004f;  // metres, which is more than floats round a place by

std::array<glm::vec2, 3> outline_of(const Triangle& triangle) {
    return {triangle[0], triangle[1], triangle[2]};
}

/// From its own first corner, since floats are too coarse for a sliver far from the origin.
float area_within(const Ring& convex) {
    float twice = 0;
    for (std::size_t i = 2; i < convex.size(); ++i)
        twice += cross(convex[i - 1] - convex[0], convex[i] - convex[0]);
    return twice / 2;
}

/// Of one convex shape by another.
Ring clipped(std::span<const glm::vec2> shape, std::span<const glm::vec2> window) {
    Ring kept(shape.begin(), shape.end());
    for_each_edge(window, [&](glm::vec2 start, glm::vec2 end) {
        kept = part_where(kept, [&](glm::vec2 point) { return cross(end - start, point - start); });
    });
    return kept;
}

void drop_needless_corners(Ring& ring) {
    for (std::size_t i = ring.size(); i-- > 0 && ring.size() > 3;) {
        const glm::vec2 between = nearest_on_segment(ring[(i + ring.size() - 1) % ring.size()],
                                                     ring[(i + 1) % ring.size()], ring[i]);
        if (glm::distance(between, ring[i]) < hairline)
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

/// Joins `piece` to each of `pieces` with which it makes a convex shape.
void add_merging(std::vector<Ring>& pieces, Ring piece) {
    for (std::size_t i = 0; i < pieces.size();) {
        Ring hull = pieces[i];
        hull.insert(hull.end(), piece.begin(), piece.end());
        make_convex_hull(hull);
        if (area_within(hull) - area_within(piece) - area_within(pieces[i]) > hairline) {
            ++i;
            continue;
        }
        piece = std::move(hull);
        pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i));
        i = 0;
    }
    drop_needless_corners(piece);
    pieces.push_back(std::move(piece));
}

}  // namespace

Drape::Drape(const Ground& ground, const Rect& area)
    : ground_(ground), cells_(Ground::cells_in(area)), starts_{0} {
    if (ground.is_flat()) return;
    cells_.for_each([&](Cell cell) {
        ground.add_triangles(cell, triangles_);
        starts_.push_back(triangles_.size());
    });
}

template <class Visit>
void Drape::for_each_triangle_in(const Rect& area, Visit visit) const {
    const CellRange near = Ground::cells_in(area);
    const Grid own{{}, Ground::cell_size, cells_.last - cells_.first + 1};
    CellRange{glm::max(near.first, cells_.first), glm::min(near.last, cells_.last)}.for_each(
        [&](Cell cell) {
            const std::size_t slot = own.index_of(cell - cells_.first);
            for (std::size_t i = starts_[slot]; i < starts_[slot + 1]; ++i)
                if (const auto outline = outline_of(triangles_[i]);
                    bounds_of(outline).overlaps(area))
                    visit(i, outline);
        });
}

std::map<std::size_t, Drape::Part> Drape::parts_of(std::span<const glm::vec2> corners) const {
    constexpr float speck = 1e-4f;  // square metres
    std::map<std::size_t, std::vector<Ring>> cuts;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const std::span shape = corners.subspan(first, 3);
        for_each_triangle_in(bounds_of(shape), [&](std::size_t i, std::span<const glm::vec2> own) {
            if (Ring piece = clipped(own, shape); area_within(piece) > speck)
                cuts[i].push_back(std::move(piece));
        });
    }
    std::map<std::size_t, Part> parts;
    for (auto& [i, pieces] : cuts) {
        const auto outline = outline_of(triangles_[i]);
        const Ring whole(outline.begin(), outline.end());
        float bare = area_within(whole);
        for (const Ring& piece : pieces) bare -= area_within(piece);
        Part& part = parts[i];
        part.is_whole = bare < hairline * glm::distance(whole[0], whole[1]);
        if (part.is_whole)
            part.pieces = {whole};
        else
            for (Ring& piece : pieces) add_merging(part.pieces, std::move(piece));
    }
    return parts;
}

void Drape::add_surface(std::vector<Vertex>& out, std::span<const glm::vec2> corners, float lift,
                        Colour colour) const {
    const auto add = [&](glm::vec2 corner) {
        out.push_back({ground_.under(corner) + up * lift, up, colour});
    };
    if (ground_.is_flat()) return void(std::ranges::for_each(corners, add));
    for (const auto& [triangle, part] : parts_of(corners))
        for (const Ring& piece : part.pieces)
            for (std::size_t i = 2; i < piece.size(); ++i)
                for (const glm::vec2 corner : {piece[0], piece[i - 1], piece[i]}) add(corner);
}

void Drape::add_side(std::vector<Vertex>& out, glm::vec2 from, glm::vec2 to, float bottom,
                     float top, Colour colour) const {
    constexpr float straight = 0.025f;  // metres by which it may miss the ground
    std::vector<float> shares{0, 1};
    if (!ground_.is_flat())
        for_each_triangle_in(
            bounds_of(std::array{from, to}), [&](std::size_t, std::span<const glm::vec2> own) {
                for_each_edge(own, [&](glm::vec2 a, glm::vec2 b) {
                    const float share = cross(a - from, b - a) / cross(to - from, b - a);
                    if (share > 0 && share < 1 &&
                        cross(to - from, a - from) * cross(to - from, b - from) <= 0)
                        shares.push_back(share);
                });
            });
    std::ranges::sort(shares);
    const auto at = [&](float share) {
        return ground_.under(share == 1 ? to : from + (to - from) * share);
    };
    const auto is_straight = [&](std::size_t first, std::size_t last) {
        const float slope =
            (at(shares[last]).z - at(shares[first]).z) / (shares[last] - shares[first]);
        return std::ranges::none_of(
            std::span(shares).subspan(first, last - first), [&](float share) {
                return std::abs(at(shares[first]).z + slope * (share - shares[first]) -
                                at(share).z) > straight;
            });
    };
    for (std::size_t first = 0, last = 1; last < shares.size(); ++last) {
        if (last + 1 < shares.size() && is_straight(first, last + 1)) continue;
        const glm::vec3 start = at(shares[std::exchange(first, last)]);
        const glm::vec3 end = at(shares[last]);
        add_face(out, {start + up * bottom, end + up * bottom, end + up * top, start + up * top},
                 colour);
    }
}

}  // namespace malecon
