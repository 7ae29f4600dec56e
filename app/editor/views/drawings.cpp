#include "drawings.hpp"

#include "session/stage_parts.hpp"

namespace malecon {
namespace {

float brightness_of(glm::vec3 normal) {
    return 0.72f + 0.28f * glm::dot(normal, glm::vec3(0.3f, -0.5f, 0.81f));
}

bool is_convex(const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i)
        if (cross(ring[(i + 1) % ring.size()] - ring[i], ring[(i + 2) % ring.size()] - ring[i]) < 0)
            return false;
    return true;
}

/// Its lines are a power of ten metres apart.
void draw_grid(const Pen& pen) {
    constexpr float closest = 14;  // points
    const Outlook& outlook = pen.outlook;
    const glm::vec3 focus = outlook.on_plane(
        outlook.rect().centre(),
        outlook.view().eye - outlook.view().forward * outlook.depth_of(outlook.view().eye));
    const float step = std::pow(10.0f, std::ceil(std::log10(closest * outlook.zoom_at(focus))));
    const int count = 1 + static_cast<int>(outlook.rect().size().x * outlook.zoom_at(focus) / step);
    const std::array<glm::vec3, 2> axes{
        outlook.is_upright() ? glm::abs(outlook.right()) : glm::vec3(1, 0, 0),
        outlook.is_upright() ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0)};
    const glm::vec3 middle = glm::round(focus / step) * step;
    for (const std::size_t axis : {0, 1})
        for (int i = -count; i <= count; ++i) {
            const glm::vec3 through = middle + axes.at(axis) * step * static_cast<float>(i);
            const glm::vec3 half = axes.at(1 - axis) * step * static_cast<float>(count);
            const bool is_main = std::lround(glm::dot(through, axes.at(axis)) / step) % 10 == 0;
            pen.line(through - half, through + half, ink(colours::faint, is_main ? 60 : 22));
        }
}

/// Lighter where the ground faces north-west, and darker where it faces away.
void draw_relief(const Pen& pen) {
    constexpr float patch = 16;  // points
    const Rect& rect = pen.outlook.rect();
    const Grid grid{rect.min, patch, glm::ceil(rect.size() / patch)};
    const auto shade_at = [&](glm::vec2 point) {
        const glm::vec2 slope =
            pen.ground.slope_at(pen.outlook.on_plane(point, {}), patch * pen.outlook.zoom_at({}));
        return ink(Colour::hex(colours::hill), std::clamp(1 + 3 * (slope.x - slope.y), 0.3f, 2.2f));
    };
    grid.cells_in(rect).for_each([&](Cell cell) {
        const std::array corners = grid.rect_of(cell).corners();
        pen.list.AddRectFilledMultiColor(im(corners[0]), im(corners[2]), shade_at(corners[0]),
                                         shade_at(corners[1]), shade_at(corners[2]),
                                         shade_at(corners[3]));
    });
}

/// Where the ground is at the focus.
void draw_section(const Pen& pen) {
    constexpr int pieces = 80;
    const Rect& rect = pen.outlook.rect();
    Line places;
    for (int i = 0; i <= pieces; ++i)
        places.push_back(pen.outlook.on_ground(
            {std::lerp(rect.min.x, rect.max.x, static_cast<float>(i) / pieces), 0}, pen.ground));
    pen.path(places, false, ink(0x8fae6a), 2);
}

/// Which way the traffic goes, and so where a route can.
void draw_lanes(const Pen& pen, const City& city) {
    constexpr float apart = 70;  // points
    const float zoom = pen.outlook.zoom_at({});
    const float size = std::min(4 * zoom, 1.2f);  // metres
    city.lane_index.for_each_in(pen.outlook.area(), [&](std::uint32_t id) {
        const Lane& lane = city.network.lane(LaneId{id});
        const int count = static_cast<int>(std::lround(lane.metres() / (apart * zoom)));
        for (int i = 0; !lane.is_turn && lane.exit_count > 0 && i < count; ++i) {
            const Pose pose = city.network.pose_at(city.network.place_at(
                LaneId{id},
                lane.metres() * (static_cast<float>(i) + 0.5f) / static_cast<float>(count)));
            const Siting at{pose.position, pose.heading, size};
            pen.path(std::array{at.of(glm::vec2(-1, 0.8f)), at.at, at.of(glm::vec2(-1, -0.8f))},
                     false, ink(colours::text, 150));
        }
    });
}

/// Those that a view has room to show.
std::vector<const Shape*> shapes_in(const Outlook& outlook, const Site& site) {
    constexpr float smallest = 2;  // points
    const Rect area = outlook.area();
    std::vector<const Shape*> shapes;
    for (const Shape* shape : site.shapes()) {
        if (!shape->bounds.overlaps(area)) continue;
        const float size =
            std::max(glm::length(shape->bounds.size()), outlook.is_upright() ? shape->top / 4 : 0);
        if (outlook.kind() == Outlook::Kind::perspective ? site.is_fresh(*shape)
                                                         : size > smallest * outlook.zoom_at({}))
            shapes.push_back(shape);
    }
    return shapes;
}

}  // namespace

void Drawings::draw(const Pen& pen, const Site& site) {
    if (pen.outlook.kind() == Outlook::Kind::top) return draw_plan(pen, site);
    if (pen.outlook.is_upright() || !site.stage()) draw_grid(pen);
    const std::vector<const Shape*> shapes = shapes_in(pen.outlook, site);
    for (const Shape* shape : shapes)
        if (!shape->is_solid() && !pen.outlook.is_upright())
            draw_outline(pen, *shape, ink(colours::text, 200));
    draw_solids(pen, shapes);
    if (pen.outlook.is_upright()) draw_section(pen);
}

void Drawings::draw_plan(const Pen& pen, const Site& site) {
    const float zoom = pen.outlook.zoom_at({});
    if (!pen.ground.is_flat()) draw_relief(pen);
    draw_grid(pen);
    for (const Shape* shape : shapes_in(pen.outlook, site)) {
        if (shape->kind == Shape::Kind::stroke) {
            pen.path(shape->points, false, ink(shape->colour, 1, 120));
            pen.dot({shape->points.front(), 0}, 3, ink(shape->colour));
        } else if (shape->is_a_line()) {
            const float width = std::max(shape->width / zoom, 1.5f);
            pen.path(shape->points, false, ink(shape->colour), width);
            for (const glm::vec2 point : width > 4 ? shape->points : Line())
                pen.dot({point, 0}, width / 2, ink(shape->colour));
        } else if (!shape->facets.empty()) {
            draw_solids(pen, std::array{shape});
        } else {
            fill(pen, *shape, 0,
                 ink(shape->colour, shape->kind == Shape::Kind::building ? 0.7f : 1));
            if (shape->kind == Shape::Kind::building && zoom < 1.2f)
                pen.path(shape->points, true, ink(shape->colour, 0.35f));
        }
    }
    if (site.stage() && zoom < 0.8f) draw_lanes(pen, site.stage()->city());
}

void Drawings::fill(const Pen& pen, const Shape& shape, float z, Ink colour) {
    constexpr std::size_t most_kept = 50'000;
    std::vector<glm::vec3> corners;
    if (is_convex(shape.points)) {
        for (const glm::vec2 point : shape.points) corners.emplace_back(point, z);
        return pen.face(corners, colour);
    }
    if (triangles_.size() > most_kept) triangles_.clear();
    const auto [entry, is_new] = triangles_.try_emplace(shape.stamp);
    if (is_new) entry->second = Region(Polygon{{shape.points}}).triangles();
    for (const glm::vec2 point : entry->second) corners.emplace_back(point, z);
    for (std::size_t i = 0; i < corners.size(); i += 3)
        pen.face(std::span(corners).subspan(i, 3), colour);
}

/// From the far ones to the near, and of each only the faces that are turned this way.
void Drawings::draw_solids(const Pen& pen, std::span<const Shape* const> shapes) {
    struct Flat {
        std::array<glm::vec3, 4> corners;
        Ink colour;
        float depth;
        const Shape* lid = nullptr;  // whose top it is
    };
    const Outlook& outlook = pen.outlook;
    std::vector<Flat> sides;
    std::uint32_t alpha = 255;
    const auto add = [&](const std::array<glm::vec3, 4>& corners, Colour colour,
                         bool is_two_sided) {
        const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        const glm::vec3 way = outlook.kind() == Outlook::Kind::perspective
                                  ? corners[0] - outlook.view().eye
                                  : outlook.view().forward;
        const float depth =
            outlook.depth_of((corners[0] + corners[1] + corners[2] + corners[3]) / 4.0f);
        if (glm::dot(normal, way) < 0 || (is_two_sided && normal != glm::vec3()))
            sides.push_back(
                {corners, ink(colour, brightness_of(glm::normalize(normal)), alpha), depth});
    };
    for (const Shape* shape : shapes) {
        if (!shape->is_solid()) continue;
        const glm::vec3 floor(0, 0, shape->floor(pen.ground));
        // What stands wholly before the focus would hide it.
        const float back = std::max(outlook.depth_of({shape->bounds.min, 0}),
                                    outlook.depth_of({shape->bounds.max, 0}));
        alpha = outlook.is_upright() && back < -0.1f * outlook.area().size().x ? 35 : 255;
        for (const auto& [corners, colour] : shape->facets)
            add({corners[0] + floor, corners[1] + floor, corners[2] + floor, corners[2] + floor},
                colour, false);
        if (!shape->facets.empty()) continue;
        const float low = floor.z + shape->bottom;
        const float high = floor.z + shape->top;
        for (std::size_t i = shape->is_a_line() ? 1 : 0; i < shape->points.size(); ++i) {
            const glm::vec2 from =
                shape->points[(i + shape->points.size() - 1) % shape->points.size()];
            add({{{from, low}, {shape->points[i], low}, {shape->points[i], high}, {from, high}}},
                shape->colour, shape->is_a_line());
        }
        if (const glm::vec3 top(shape->bounds.centre(), high);
            !outlook.is_upright() && !shape->is_a_line() && outlook.view().eye.z > high)
            sides.push_back({{top}, ink(shape->colour, 0.95f), outlook.depth_of(top), shape});
    }
    std::ranges::sort(sides, std::greater(), &Flat::depth);
    for (const Flat& side : sides)
        side.lid != nullptr ? fill(pen, *side.lid, side.corners[0].z, side.colour)
                            : pen.face(side.corners, side.colour);
}

void draw_outline(const Pen& pen, const Shape& shape, Ink colour) {
    if (shape.kind == Shape::Kind::stroke)
        for (const glm::vec2 end : {shape.points.front(), shape.points.back()})
            pen.ring(end, shape.width / 2, colour);
    pen.path(shape.points, !shape.is_a_line(), colour, 2, shape.bottom);
    if (!shape.is_solid() || pen.outlook.kind() == Outlook::Kind::top) return;
    pen.path(shape.points, !shape.is_a_line(), colour, 1, shape.top);
    for (const glm::vec2 corner : shape.points)
        pen.line({corner, pen.ground.at(corner) + shape.bottom},
                 {corner, pen.ground.at(corner) + shape.top}, colour);
}

}  // namespace malecon
