#include "mesh/scenery.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstring>
#include <numbers>
#include <set>

#include "city/objects/roofs.hpp"
#include "mesh/indexed_mesh.hpp"
#include "style/dressing.hpp"
#include "style/style_file.hpp"
#include "style/style_names.hpp"
#include "support/osm_sketch.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

/// With shops and props strewn anywhere, on the roads too.
City furnished_town(CityPlan plan, const std::string& style, Random& random) {
    Rect town;
    for (const Road& road : plan.roads.roads) town.add(glm::vec2(road.centre.front()));
    const auto anywhere = [&] {
        return town.min + town.size() * glm::vec2(random.between(0, 1), random.between(0, 1));
    };
    for (int i = 0; i < 160; ++i) {
        const auto kind = static_cast<Prop::Kind>(i % 8);
        const glm::vec2 place = anywhere();
        plan.props.push_back(
            {kind, {place}, kind < Prop::Kind::bench ? random.between(0.5f, 5) : 0});
        if (kind != Prop::Kind::bench && kind != Prop::Kind::shelter)
            plan.props.back().line.push_back(glm::mix(place, anywhere(), 0.2f));
        plan.shops.push_back({anywhere(), "Shop"});
    }
    for (std::size_t i = 0; i < plan.buildings.size(); ++i) {
        plan.buildings[i].kind = building_kind_names[i % building_kind_names.size()].value;
        if (i % 3 == 0)
            plan.buildings[i].solids.front().mapped.roof_shape =
                roof_shape_names[i / 3 % roof_shape_names.size()].value;
    }
    dress(plan, style_named(style));
    return build_city(std::move(plan));
}

std::vector<std::string> words_on(const City& city, ObjectId object) {
    std::vector<std::string> words;
    for (const Lettering& lettering : mesh_of(city, object).letterings)
        words.push_back(lettering.text);
    std::ranges::sort(words);
    return words;
}

// Or else it would vanish while it was still in sight.
TEST_CASE("all that is drawn of an object lies within the bounds by which it is culled") {
    Random random(1);
    std::uint64_t seed = 0;
    for (const std::string& style : built_in_styles()) {
        ++seed;
        const City city = furnished_town(seed % 4 == 0 ? random_hill_town(seed) : random_town(seed),
                                         style, random);
        CHECK(city.props.size() > 50);
        std::size_t strays = 0;
        for (std::uint32_t i = 0; i < city.objects.size(); ++i) {
            constexpr float rounding = 0.01f;
            const Box& box = city.objects[i].bounds;
            if (!box.ground.overlaps(Rect::around({}, 600))) continue;
            for (const std::vector<Vertex>& vertices : mesh_of(city, ObjectId{i}).vertices)
                strays += std::ranges::count_if(vertices, [&](const Vertex& vertex) {
                    const glm::vec3 point = vertex.position;
                    return !box.ground.grown(rounding).contains(point) ||
                           !(point.z >= box.bottom - rounding && point.z <= box.top + rounding);
                });
        }
        CHECK_MESSAGE(strays == 0, style);
    }
}

TEST_CASE("a roof of any shape on any outline keeps the rain out and is as high as it says") {
    Random random(2);
    for (int round = 0; round < 6; ++round) {
        std::vector<Building> buildings;
        for (const auto& [name, shape] : roof_shape_names) {
            const glm::vec2 middle(45 * static_cast<float>(buildings.size()) - 200, 0);
            const int corners = 4 + round;
            Ring outline;
            for (int i = 0; i < corners; ++i) {
                const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) /
                                    static_cast<float>(corners);
                outline.push_back(middle + random.between(7, 18) *
                                               glm::vec2(std::cos(angle), std::sin(angle)));
            }
            buildings.push_back(building_on(outline, 10));
            put_roof(buildings.back().solids.front(), shape, 0.7f);
        }
        const City city = city_of(buildings);
        const Scenery scenery(city, Rect::around({}, 250));
        for (std::uint32_t i = 0; i < buildings.size(); ++i) {
            const Solid& solid = buildings[i].solids.front();
            INFO(roof_shape_names[i].name);
            const Rect bounds = bounds_of(solid.footprint);
            int leaks = 0;
            for (int drop = 0; drop < 100; ++drop) {
                const glm::vec2 place =
                    bounds.min +
                    bounds.size() * glm::vec2(random.between(0, 1), random.between(0, 1));
                if (contains(solid.footprint, place) &&
                    !scenery.blocks({place, 200}, {place, 9.9f}))
                    ++leaks;
            }
            CHECK(leaks == 0);
            float highest = 0;
            for (const std::vector<Vertex>& vertices : mesh_of(city, ObjectId{i}).vertices)
                for (const Vertex& vertex : vertices)
                    highest = std::max(highest, vertex.position.z);
            CHECK(highest <= 10.01f + solid.roof.height);
            CHECK(highest >= 9.99f + solid.roof.height / 2);
        }
    }
}

TEST_CASE("shops have fronts with their names where the map has them and nowhere else") {
    OsmSketch map;
    map.ring(200);
    map.way({{20, 10}, {60, 10}, {60, 24}, {20, 24}, {20, 10}}, "building=yes height=12");
    map.way({{120, 10}, {160, 10}, {160, 24}, {120, 24}, {120, 10}}, "building=yes height=12");
    map.node({26, 18}, "shop=bakery name=Panadería");
    map.node({52, 18}, "amenity=cafe name=ร้านกาแฟ");
    map.node({40, 18}, "shop=books name=Upstairs level=2");
    CityPlan plan = map.plan();
    dress(plan, style_named("caribbean"));
    const City city = build_city(std::move(plan));
    CHECK(words_on(city, ObjectId{0}) == std::vector<std::string>{"Panadería", "ร้านกาแฟ"});
    for (const Lettering& sign : mesh_of(city, ObjectId{0}).letterings)
        CHECK(sign.facing.y == doctest::Approx(-1));  // toward the street
    CHECK(words_on(city, ObjectId{1}).empty());
}

TEST_CASE("walls and hedges leave gaps for roads while tram lines run along them") {
    OsmSketch map;
    map.ring(200);
    map.way({{50, -30}, {50, 30}}, "barrier=wall height=3");
    map.way({{150, -30}, {150, 30}}, "barrier=hedge");
    map.way({{20, 1}, {180, 1}}, "railway=tram");
    map.way({{20, 90}, {180, 90}}, "railway=subway tunnel=yes");
    map.node({80, 1}, "highway=bus_stop shelter=yes");
    map.node({120, 12}, "amenity=bench");
    map.way({{60, 120}, {120, 120}, {120, 150}, {60, 150}, {60, 120}}, "amenity=parking");
    const City city = map.city();
    std::map<Prop::Kind, float> metres;
    for (const PropPiece& piece : city.props) {
        metres[piece.kind] += glm::distance(piece.from, piece.to);
        if (piece.is_solid()) CHECK_FALSE(is_near_lane(city, {piece.middle(), 0}, 1.9f, 1.9f));
        if (piece.kind == Prop::Kind::wall) CHECK(piece.height == 3);
    }
    using enum Prop::Kind;
    CHECK(metres[wall] == doctest::Approx(51).epsilon(0.05));
    CHECK(metres[hedge] == doctest::Approx(51).epsilon(0.05));
    CHECK(metres[tramway] == doctest::Approx(160).epsilon(0.01));
    CHECK(metres[railway] == 0);
    for (const Prop::Kind kind : {bench, shelter, stall_line}) CHECK(metres[kind] > 1);
}

TEST_CASE("an indexed mesh has the same triangles in fewer vertices with the smallest last") {
    Random random(3);
    CityPlan plan = random_town(3);
    plan.has_parked_cars = true;
    const City city = furnished_town(std::move(plan), "british", random);
    // Each is drawn in the colour of its last corner.
    using Face = std::pair<std::array<std::array<float, 3>, 3>, std::array<int, 3>>;
    const auto face_of = [](const auto& a, const auto& b, const auto& c) {
        Face face{{}, {c.colour.red, c.colour.green, c.colour.blue}};
        for (int axis = 0; axis < 3; ++axis) {
            face.first[0][axis] = a.position[axis];
            face.first[1][axis] = b.position[axis];
            face.first[2][axis] = c.position[axis];
        }
        std::ranges::rotate(face.first, std::ranges::min_element(face.first));
        return face;
    };
    std::size_t corner_count = 0;
    std::size_t vertex_count = 0;
    int left_out = 0;
    for (std::uint32_t i = 0; i < city.objects.size(); ++i) {
        const std::vector<Vertex> plain = mesh_of(city, ObjectId{i}).of(Material::plain);
        const IndexedMesh mesh = indexed_mesh_of(city, ObjectId{i});
        const auto& [bytes, corners, clusters] = mesh.triangles[index_of(Material::plain)];
        const std::size_t stride = stride_of(Material::plain);
        std::vector<PackedVertex> shared(bytes.size() / stride);
        for (std::size_t j = 0; j < shared.size(); ++j)
            std::memcpy(static_cast<void*>(&shared[j]), &bytes[j * stride], stride);
        REQUIRE(corners.size() == plain.size());
        constexpr float small_area = 0.1f;
        std::vector<std::pair<Box, bool>>
            promises;  // of each triangle: its bounds, and whether it is small
        for (const Cluster& cluster : clusters)
            for (int left = cluster.count; left > 0; --left)
                promises.emplace_back(cluster.bounds, left <= cluster.count_under(small_area));
        std::multiset<Face> before;
        std::multiset<Face> after;
        for (std::size_t j = 0; j < plain.size(); j += 3) {
            const PackedVertex& a = shared.at(corners[j]);
            const PackedVertex& b = shared.at(corners[j + 1]);
            const PackedVertex& c = shared.at(corners[j + 2]);
            before.insert(face_of(plain[j], plain[j + 1], plain[j + 2]));
            after.insert(face_of(a, b, c));
            const auto& [bounds, is_small] = promises.at(j / 3);
            for (const glm::vec3 corner : {a.position, b.position, c.position})
                REQUIRE(glm::clamp(corner, bounds.min(), bounds.max()) == corner);
            if (!is_small) continue;
            ++left_out;
            REQUIRE(glm::length(glm::cross(b.position - a.position, c.position - a.position)) / 2 <
                    small_area);
        }
        REQUIRE(before == after);
        corner_count += corners.size();
        vertex_count += shared.size();
    }
    CHECK(vertex_count < corner_count / 2);
    CHECK(left_out > 1000);
}

}  // namespace
}  // namespace malecon
