// What is particular to each method. tests/engine/culling_test.cpp holds them all to brute force.
#include <doctest/doctest.h>
#include <malecon/culling/bsp.hpp>
#include <malecon/culling/tunnels.hpp>

#include <set>

#include "support/scenes.hpp"

namespace malecon {
namespace {

std::vector<ObjectId> kept_by(Culler& culler, const View& view) {
    Selection selection;
    culler.cull(view, selection);
    std::ranges::sort(selection.objects);
    return selection.objects;
}

Box cube(glm::vec3 middle, float half) {
    return {Rect::around(middle, half), middle.z - half, middle.z + half};
}

TEST_CASE("what crosses one plane of a frustum may still be outside another") {
    const Frustum frustum{View()};
    const auto check = [&](glm::vec3 middle, Overlap expected) {
        CHECK(frustum.classify(Sphere{middle, 10}) == expected);
        CHECK(frustum.classify(cube(middle, 8)) == expected);
    };
    check({100, 0, 0}, Overlap::inside);
    for (const float side : {-1.0f, 1.0f}) {
        check({100, side * 110, 0}, Overlap::crossing);
        check({100, 0, side * 62}, Overlap::crossing);
        check({100, side * 110, 200}, Overlap::outside);
        check({100, 300, side * 62}, Overlap::outside);
    }
    check({600, 0, 0}, Overlap::crossing);
}

TEST_CASE("the detail rule drops small far things and only when asked") {
    const std::array boxes{cube({500, 0, 0}, 0.5f), cube({500, 5, 0}, 20), cube({20, 0, 0}, 0.5f)};
    float least_size = 0;
    const std::unique_ptr<Culler> culler = grid_culler(boxes, least_size);
    CHECK(kept_by(*culler, {}).size() == 3);
    least_size = 4.0f / 720;  // the first is 2.3 pixels across
    CHECK(kept_by(*culler, {}) == std::vector{ObjectId{1}, ObjectId{2}});
}

TEST_CASE("an octree finds boxes that move and a short move climbs only a short way") {
    constexpr Octree::Item count = 300;
    Octree tree(cube({}, 2000), 4);
    Random random(1);
    const auto shift = [&](float most) {
        return glm::vec3{random.between(-most, most), random.between(-most, most),
                         random.between(-most, most)};
    };
    std::vector<glm::vec3> places;
    for (Octree::Item i = 0; i < count; ++i)
        tree.place(i, cube(places.emplace_back(shift(2050)), 2));
    const std::size_t from_the_root = tree.steps();
    constexpr std::size_t moves = 20;
    for (std::size_t move = 0; move < moves; ++move)
        for (Octree::Item i = 0; i < count; ++i) tree.place(i, cube(places[i] += shift(1), 2));
    CHECK((tree.steps() - from_the_root) / moves < from_the_root / 4);

    for (Octree::Item i = 0; i < count; i += 3) tree.remove(i);
    const Rect area = Rect::around({300, 200}, 700);
    std::set<Octree::Item> found;
    tree.search(
        [&](const Box& node) {
            return area.overlaps(node.ground) ? Overlap::crossing : Overlap::outside;
        },
        [&](Octree::Item item, const Box&, Overlap) { found.insert(item); });
    CHECK(found.size() < count / 4);
    for (Octree::Item i = 0; i < count; ++i)
        if (area.contains(places[i])) CHECK(found.contains(i) == (i % 3 != 0));
}

TEST_CASE("a split interpolates the attributes") {
    const BspPolygon triangle{
        {{0, 0, 0}, {0, 0, 0, 0}}, {{4, 0, 0}, {8, 0, 0, 0}}, {{0, 4, 0}, {0, 4, 0, 0}}};
    const auto [front, back] = split(triangle, {{1, 0, 0}, -1});
    CHECK(back.size() == 4);
    REQUIRE(front.size() == 3);
    CHECK(front[0].attributes == glm::vec4(2, 0, 0, 0));
    CHECK(front[2].attributes == glm::vec4(2, 3, 0, 0));
}

/// A small picture, made by meeting each pixel's ray with each polygon.
class Easel {
public:
    static constexpr int side = 40;

    Easel(glm::vec3 eye, bool tests_depth) : eye_(eye), tests_depth_(tests_depth) {}

    void paint(const BspPolygon& polygon) {
        for (std::size_t i = 2; i < polygon.size(); ++i)
            CellRange{{0, 0}, {side - 1, side - 1}}.for_each([&](Cell pixel) {
                paint(pixel, {polygon[0], polygon[i - 1], polygon[i]});
            });
    }
    int pixels_unlike(const Easel& other) const {
        int count = 0;
        for (std::size_t i = 0; i < pixels_.size(); ++i)
            count += glm::distance(pixels_[i].colour, other.pixels_[i].colour) > 0.01f ? 1 : 0;
        return count;
    }

private:
    struct Pixel {
        glm::vec4 colour{};
        float depth = std::numeric_limits<float>::max();
    };

    void paint(Cell at, const std::array<BspVertex, 3>& corners) {
        const glm::vec3 ray = glm::vec3((glm::vec2(at) / float{side} - 0.5f) * 20.0f, 0) - eye_;
        const glm::vec3 weights =
            glm::inverse(glm::mat3(corners[0].position - eye_, corners[1].position - eye_,
                                   corners[2].position - eye_)) *
            ray;
        const float depth = 1 / (weights.x + weights.y + weights.z);
        Pixel& pixel = pixels_[at.y * side + at.x];
        if (!(std::min({weights.x, weights.y, weights.z}) >= 0) ||
            (tests_depth_ && depth > pixel.depth))
            return;
        pixel = {glm::mat3x4(corners[0].attributes, corners[1].attributes, corners[2].attributes) *
                     weights * depth,
                 depth};
    }

    glm::vec3 eye_;
    bool tests_depth_;
    std::array<Pixel, std::size_t{side} * side> pixels_{};
};

TEST_CASE(
    "painted from far to near with no depth buffer a BSP tree gives the depth-buffered picture") {
    Random random(2);
    const auto vector = [&](float most) {
        return glm::vec3{random.between(-most, most), random.between(-most, most),
                         random.between(-most, most)};
    };
    std::vector<BspPolygon> triangles(25);
    for (BspPolygon& triangle : triangles)
        for (int corner = 0; corner < 3; ++corner) triangle.push_back({vector(10), {vector(1), 1}});
    const BspTree tree(triangles);
    CHECK(tree.nodes().size() > 2 * triangles.size());  // they cut through each other

    for (const glm::vec3 eye : {glm::vec3(0, 0, 30), {20, -9, -25}, {1, 2, 8}}) {
        Easel truth(eye, true);
        for (const BspPolygon& triangle : triangles) truth.paint(triangle);
        const auto errors_in = [&](BspTree::Order order) {
            Easel easel(eye, false);
            tree.walk(
                eye, order, [](BspTree::Link) { return true; },
                [&](const BspPolygon& polygon) { easel.paint(polygon); });
            return easel.pixels_unlike(truth);
        };
        CHECK(errors_in(BspTree::Order::far_to_near) <= 2);  // on the very line where two cross
        CHECK(errors_in(BspTree::Order::near_to_far) > 200);
    }
}

/// Tunnels that are dug one by one, each with one object in its middle.
struct Diggings {
    RegionId dig(const Rect& ground, std::optional<RegionId> from = {}, glm::vec2 door = {}) {
        const RegionId region = tunnels.add_region({{ground.corners(), -10, -5}});
        tunnels.put(tunnels.add_object(cube({ground.centre(), -8}, 1)), region);
        if (from) {
            tunnels.open(*from, cube({door, -8}, 3), region);
            tunnels.open(region, cube({door, -8}, 3), from);
        }
        return region;
    }

    Tunnels tunnels{{}, cube({}, 1000)};
};

TEST_CASE("sight goes down a straight run of tunnels but not round a corner") {
    Diggings mine;
    const View view{.eye = {5, 0, -8}};
    const RegionId first = mine.dig({{0, -3}, {100, 3}});
    const RegionId second = mine.dig({{100, -3}, {200, 3}}, first, {100, 0});
    mine.dig({{97, 3}, {103, 100}}, first, {100, 3});
    CHECK(kept_by(mine.tunnels, view) == std::vector{ObjectId{0}, ObjectId{1}});

    // Added while in use, and no neighbour of the first.
    const RegionId third = mine.dig({{200, -3}, {300, 3}}, second, {200, 0});
    mine.tunnels.add_object(cube({400, 0, 0}, 5));
    mine.tunnels.add_object(cube({400, 100, 0}, 5));
    CHECK(kept_by(mine.tunnels, view) == std::vector{ObjectId{0}, ObjectId{1}, ObjectId{3}});
    mine.tunnels.open(third, cube({300, 0, -8}, 3), std::nullopt);
    CHECK(kept_by(mine.tunnels, view) ==
          std::vector{ObjectId{0}, ObjectId{1}, ObjectId{3}, ObjectId{4}});

    CHECK(mine.tunnels.searches() == 1);
    CHECK(mine.tunnels.region_at({250, 0, -8}) == third);
    CHECK(kept_by(mine.tunnels, {.eye = {5, 0, 2}}).size() == 6);
}

}  // namespace
}  // namespace malecon
