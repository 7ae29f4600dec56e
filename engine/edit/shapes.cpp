#include "shapes.hpp"

#include <fmt/format.h>
#include <malecon/traffic/footprint.hpp>

#include "base/bytes.hpp"
#include "city/objects/extents.hpp"
#include "city/roads/streets.hpp"
#include "mesh/meshes.hpp"
#include "sight/scenery_rays.hpp"
#include "town/anchors.hpp"
#include "town/models.hpp"
#include "town/town_names.hpp"
#include "town/town_plan.hpp"
#include "town/town_roads.hpp"

namespace malecon {
namespace {

Ring ring_around(glm::vec2 middle, float radius, int sides = 8) {
    Ring ring = regular_ring(sides);
    for (glm::vec2& corner : ring) corner = middle + corner * radius;
    return ring;
}

class ShapeList {
public:
    std::vector<Shape> finish() { return std::move(shapes_); }

    void add(Shape shape) {
        shape.bounds = bounds_of(shape.points).grown(shape.width / 2);
        Writer out;
        for (const glm::vec2 point : shape.points) out(point.x + 3.7f * point.y);
        for (const float number : {shape.width, shape.bottom, shape.top}) out(number);
        for (const auto& [corners, colour] : shape.facets)
            out(glm::dot(corners[0] + corners[1] + corners[2], glm::vec3(1, 3.7f, 7.1f)) +
                static_cast<float>(colour.red + 3 * colour.green + 7 * colour.blue));
        shape.stamp = checksum_of(out.bytes);
        shapes_.push_back(std::move(shape));
    }

    void add(const std::string& thing, const Building& building, std::size_t planned) {
        if (!building.facets.empty())
            return add_model({.thing = thing, .facets = building.facets, .planned = planned});
        for (const Solid& solid : building.solids)
            add({.thing = thing,
                 .kind = Shape::Kind::building,
                 .points = solid.footprint.rings.front(),
                 .bottom = solid.base,
                 .top = solid.top,
                 .colour = solid.colour.value_or(building.colour),
                 .planned = planned});
    }

    void add_model(Shape shape) {
        if (shape.facets.empty()) return;
        const Box box = bounds_of(shape.facets);
        for (const Facet& facet : shape.facets)
            shape.points.insert(shape.points.end(), facet.corners.begin(), facet.corners.end());
        make_convex_hull(shape.points);
        if (shape.points.empty()) shape.points = {box.ground.min};
        shape.kind = Shape::Kind::model;
        shape.bottom = box.bottom;
        shape.top = std::max(box.top, box.bottom + 0.01f);
        shape.colour = shape.facets.front().colour;
        add(std::move(shape));
    }

    void add(const std::string& thing, const Road& road) {
        constexpr std::array colours{0x59616eU, 0x8590a0U, 0x38404cU};  // by structure
        add({.thing = thing,
             .kind = Shape::Kind::road,
             .points = line_of(road.centre),
             .width = road.width(),
             .colour = Colour::hex(colours.at(index_of(road.structure)))});
    }

    void add(const std::string& thing, const Area& area) {
        constexpr std::array colours{0x1f5670U, 0x33573aU, 0x4d4c48U, 0x1f5670U, 0x284a32U,
                                     0x4f5733U, 0x6b6146U, 0x474443U, 0x3b4048U};
        add({.thing = thing,
             .points = area.shape.rings.front(),
             .colour = Colour::hex(colours.at(index_of(area.cover)))});
    }

    /// Its trunk and its crown.
    void add(const std::string& thing, const Tree& tree) {
        const float fork = tree.height * (tree.kind == TreeKind::palm ? 0.75f : 0.35f);
        add({thing, Shape::Kind::tree, ring_around(tree.position, 0.2f, 4), 0, 0, fork,
             Colour::hex(0x6b5138)});
        add({thing, Shape::Kind::tree, ring_around(tree.position, 0.28f * tree.height), 0, fork,
             tree.height, Colour::hex(0x4f7d3e)});
    }

    void add(const std::string& thing, const Prop& prop) {
        add({thing, Shape::Kind::wall, prop.line, 0.3f, 0,
             prop.kind < Prop::Kind::railway ? prop.height : 0,
             Colour::hex(prop.kind == Prop::Kind::hedge ? 0x4f7d3e : 0xb0a693)});
    }

    template <class Item, class Path>
    void add_all(const std::vector<Item>& items, const Path& path_of) {
        for (std::size_t i = 0; i < items.size(); ++i) add(path_of(i), items[i]);
    }

private:
    std::vector<Shape> shapes_;
};

auto paths_in(std::string list) {
    return
        [list = std::move(list)](std::size_t index) { return fmt::format("{}/{}", list, index); };
}

void add_changes(const Town& town, const CityPlan& map, ShapeList& list,
                 std::vector<std::string>& replaced) {
    const auto replace = [&](const Anchor& anchor) {
        const std::optional<std::size_t> index = find_anchored(map, anchor);
        if (index) replaced.push_back(path_in_map(anchor.kind, *index));
        return index;
    };
    for (const Anchor& anchor : town.removed) replace(anchor);
    for (std::size_t i = 0; i < town.changed_buildings.size(); ++i)
        if (const std::optional<std::size_t> index = replace(town.changed_buildings[i].anchor))
            list.add(paths_in("/town/changed_building")(i),
                     changed(map.buildings[*index], town.changed_buildings[i]), *index);
    for (std::size_t i = 0; i < town.changed_roads.size(); ++i)
        if (const std::optional<std::size_t> index = replace(town.changed_roads[i].anchor)) {
            Road road = map.roads.roads[*index];
            apply(town.changed_roads[i].traits, road);
            list.add(paths_in("/town/changed_road")(i), road);
        }
}

}  // namespace

std::optional<std::pair<float, std::size_t>> Shape::first_hit(glm::vec3 from, glm::vec3 step,
                                                              float floor) const {
    from.z -= floor;
    if (!is_solid() || !share_to_box({bounds.min, bottom}, {bounds.max, top}, from, step))
        return std::nullopt;
    std::optional<std::pair<float, std::size_t>> first;
    const auto meet = [&](float share, std::size_t face = 0) {
        if (share >= 0 && share <= 1 && (!first || share < first->first)) first = {share, face};
    };
    for (std::size_t i = 0; i < facets.size(); ++i)
        meet(share_to_triangle(facets[i].corners, from, step).value_or(-1),
             faces.empty() ? 0 : faces[i]);
    if (!facets.empty()) return first;
    for (std::size_t i = is_a_line() ? 1 : 0; i < points.size(); ++i)
        if (const auto share = share_to_crossing(
                from, from + step, points[(i + points.size() - 1) % points.size()], points[i]))
            if (const float z = from.z + *share * step.z; z >= bottom && z <= top) meet(*share);
    if (const float share = step.z != 0 ? (top - from.z) / step.z : -1;
        !is_a_line() && contains(Polygon{{points}}, from + step * share))
        meet(share);
    return first;
}

std::string path_in_map(MapThing kind, std::size_t index) {
    return fmt::format("/map/{}/{}", name_in(map_thing_names, kind), index);
}

std::optional<std::pair<MapThing, std::size_t>> in_map(const std::string& thing) {
    for (const auto& [name, kind] : map_thing_names)
        if (parent_of(thing) == fmt::format("/map/{}", name))
            return std::pair(kind, std::stoul(last_of(thing)));
    return std::nullopt;
}

std::vector<Shape> shapes_of(const CityPlan& map) {
    ShapeList list;
    list.add_all(map.areas, paths_in("/map/area"));
    list.add_all(map.roads.roads, paths_in("/map/road"));
    list.add_all(map.props, paths_in("/map/prop"));
    list.add_all(map.trees, paths_in("/map/tree"));
    for (std::size_t i = 0; i < map.buildings.size(); ++i)
        list.add(path_in_map(MapThing::building, i), map.buildings[i], i);
    return list.finish();
}

std::vector<Shape> shapes_of(const Town& town, const CityPlan& map,
                             std::vector<std::string>& replaced) {
    ShapeList list;
    add_changes(town, map, list, replaced);
    list.add_all(town.areas, paths_in("/town/area"));
    list.add_all(town.props, paths_in("/town/prop"));
    list.add_all(town.trees, paths_in("/town/tree"));
    for (std::size_t i = 0; i < town.ground.size(); ++i)
        list.add({.thing = paths_in("/town/ground")(i),
                  .kind = Shape::Kind::stroke,
                  .points = town.ground[i].points,
                  .width = 2 * town.ground[i].radius,
                  .colour = Colour::hex(0xc9a56b)});
    for (std::size_t i = 0; i < town.roads.size(); ++i) {
        Road road{.structure = town.roads[i].structure};
        apply(town.roads[i].traits, road);
        for (const glm::vec2 point : course_of(town.roads[i])) road.centre.emplace_back(point, 0);
        list.add(paths_in("/town/road")(i), road);
    }
    for (std::size_t i = 0; i < town.junctions.size(); ++i)
        list.add(
            {.thing = paths_in("/town/junction")(i),
             .kind = Shape::Kind::junction,
             .points = ring_around(town.junctions[i].at, 2.2f),
             .colour = Colour::hex(town.junctions[i].has_lights == true ? 0x7be37b : 0xf3efe6)});

    std::size_t planned = map.buildings.size();
    for (std::size_t i = 0; i < town.buildings.size(); ++i)
        list.add(paths_in("/town/building")(i), town.buildings[i], planned++);
    for (std::size_t i = 0; i < town.cars.size(); ++i)
        list.add(paths_in("/town/car")(i), model_of(town.cars[i], town.style.value_or(map.style)),
                 planned++);
    for (std::size_t i = 0; i < town.copies.size(); ++i, ++planned)
        for (std::size_t number = 0; const Part& part : town.objects[town.copies[i].object].parts) {
            Shape shape{.thing = paths_in("/town/copy")(i), .part = number++, .planned = planned};
            shape.facets = facets_of(as_mesh(part), town.copies[i].siting, &shape.faces);
            list.add_model(std::move(shape));
        }
    return list.finish();
}

Pose start_of(const Actor& actor, const City& city) {
    return actor.own_path ? actor.own_path->pose_at(0) : city.network.pose_at(actor.place);
}

std::vector<Shape> shapes_of(const Scenario& scenario, const Written& file, const City& city) {
    ShapeList list;
    for (const Actor& actor : scenario.actors) {
        const Pose pose = start_of(actor, city);
        const VehicleModel& model = actor.look.vehicle();
        const glm::vec2 half = glm::vec2(model.length, model.width) / 2.0f;
        Ring ring;
        for (const glm::vec2 corner : Rect{-half, half}.corners())
            ring.push_back(Siting{pose.position, pose.heading}.of(corner));
        list.add(
            {file.path_at(actor.line), Shape::Kind::actor, ring, 0, 0, model.height,
             actor.look.is_vehicle() ? paint_of(city.style, actor.look) : Colour::hex(0xffb040)});
    }
    return list.finish();
}

std::optional<Pick> pick(std::span<const Shape* const> shapes, const Ground& ground, glm::vec3 from,
                         glm::vec3 step, std::optional<glm::vec2> spot, float reach) {
    std::optional<Pick> best;
    std::pair<int, float> least{};  // its rank, and then how near or how small it is
    const auto offer = [&](const Shape* shape, int rank, float measure, std::size_t face = 0) {
        if (best && std::pair(-rank, measure) >= least) return;
        least = {-rank, measure};
        best = {shape, face};
    };
    constexpr auto rank_of_solids = static_cast<int>(Shape::Kind::model);
    for (const Shape* shape : shapes) {
        const auto rank = static_cast<int>(shape->kind);
        if (const auto hit = shape->first_hit(from, step, shape->floor(ground)))
            offer(shape, std::max(rank, rank_of_solids), hit->first, hit->second);
        if (!spot || shape->bounds.distance_to(*spot) > reach) continue;
        const float size = glm::length(shape->bounds.size());
        if (shape->is_a_line()) {
            const float gap = foot_on(shape->points, *spot).gap;
            if (gap < std::max(reach, shape->kind == Shape::Kind::stroke ? 0 : shape->width / 2))
                offer(shape, rank, gap);
        } else if (shape->kind > Shape::Kind::model || size < 2 * reach ||
                   (!shape->is_solid() && contains(Polygon{{shape->points}}, *spot))) {
            offer(shape, rank, 1 + size);
        }
    }
    return best;
}

}  // namespace malecon
