#include "import/city_file/city_file.hpp"

#include <doctest/doctest.h>
#include <malecon/engine/error.hpp>
#include <malecon/import/load.hpp>
#include <sys/resource.h>

#include <csignal>

#include "city/objects/fingerprint.hpp"
#include "sight/baking.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

constexpr float baked_range = 200;

CityPlan baked_grid(PvsMethod method = PvsMethod::fused) {
    CityPlan plan = built_in_city("grid:1").value();
    plan.baked = bake_roads(build_city(plan), method, baked_range);
    return plan;
}

std::string refusal_to_read(const std::string& path) {
    return refusal_of<InputError>([&] { read_city_file(path); });
}

/// Of a file whose cells an earlier baker made.
void check_is_baked_anew(const CityPlan& kept) {
    CHECK_FALSE(kept.baked.chunks.empty());
    const City city = build_city(kept);
    CHECK(city.baked.chunks.empty());
    CHECK(mentions(city.warnings.back(), "baked anew"));
}

TEST_CASE("baked cells come back from a file as they would be worked out") {
    const Scratch scratch;
    const City fresh = build_city(built_in_city("grid:1").value());
    for (const PvsMethod method : {PvsMethod::fused, PvsMethod::prisms}) {
        write_city_file(baked_grid(method), scratch.path("a.city"));
        City opened = build_city(read_city_file(scratch.path("a.city")));
        // With nothing left to work them out from, the cells can only come from the file.
        opened.pvs_scene = {fresh.grid,
                            {},
                            {fresh.pvs_scene.targets().begin(), fresh.pvs_scene.targets().end()},
                            0};
        for (const Cell cell : road_cells(fresh))
            CHECK(pvs_cell(opened, cell, method, baked_range) ==
                  pvs_cell(fresh, cell, method, baked_range));
        const Cell cell = road_cells(fresh).front();
        CHECK(pvs_cell(opened, cell, method, baked_range + 1) !=
              pvs_cell(fresh, cell, method, baked_range + 1));
    }
}

TEST_CASE("a file of format 1 opens whole") {
    const CityPlan kept = read_city_file(MALECON_SOURCE "/tests/engine/import/format-1.city");
    const CityPlan source = import_osm(MALECON_SOURCE "/tests/engine/import/village.osm");
    CHECK(kept.credit == source.credit);
    REQUIRE(kept.roads.roads.size() == source.roads.roads.size());
    for (std::size_t i = 0; i < kept.roads.roads.size(); ++i) {
        CHECK(kept.roads.roads[i].name == source.roads.roads[i].name);
        CHECK(kept.roads.roads[i].centre == source.roads.roads[i].centre);
        CHECK(kept.roads.roads[i].lane_count() == source.roads.roads[i].lane_count());
    }
    REQUIRE(kept.buildings.size() == source.buildings.size());
    CHECK(kept.buildings[0].solids[0].top == source.buildings[0].solids[0].top);
    CHECK_FALSE(kept.baked.chunks.empty());
    CHECK(build_city(kept).network.traffic_metres() > 0);
}

TEST_CASE("a file of format 2 opens whole") {
    const CityPlan kept = read_city_file(MALECON_SOURCE "/tests/engine/import/format-2.city");
    REQUIRE(kept.roads.connections.size() == 2);
    CHECK(kept.roads.connections[0].from == RoadLane{RoadId{0}, 1});
    CHECK(kept.roads.connections[0].signal.green == to_ticks(30));
    CHECK(kept.roads.roads.at(1).sign_at_end == Sign::stop);
    CHECK_FALSE(kept.baked.chunks.empty());
    CHECK(build_city(kept).network.traffic_metres() > 0);
}

TEST_CASE("a file of format 3 opens whole") {
    const CityPlan kept = read_city_file(MALECON_SOURCE "/tests/engine/import/format-3.city");
    CHECK(kept.lining == Lining::rock);
    REQUIRE(kept.fittings.size() == 653);
    CHECK(kept.fittings.back().length > 10);
    CHECK(build_city(kept).objects.size() == 720);
}

TEST_CASE("a file of format 6 opens whole") {
    const CityPlan kept = read_city_file(MALECON_SOURCE "/tests/engine/import/format-6.city");
    const City city = build_city(kept);
    CHECK(city.start.position.z == doctest::Approx(120).epsilon(0.2));
    CHECK(city.ground().slope_at({}, 300).x == doctest::Approx(0.05).epsilon(0.1));
    CHECK_FALSE(kept.baked.chunks.empty());
}

TEST_CASE("a file of format 7 opens whole and has parked cars only if asked") {
    const char* const path = MALECON_SOURCE "/tests/engine/import/format-7.city";
    const CityPlan kept = load_plan(path);
    CHECK(kept.roads.roads.at(0).kerbsides ==
          std::array{Kerbside{Parking::unknown, true, false}, Kerbside{Parking::allowed}});
    CHECK(kept.footways.at(0).width == 3);
    CHECK(kept.footways.at(0).has_steps);
    CHECK(kept.crossings.at(0).is_marked);
    CHECK(kept.attractions.at(0).kind == Attraction::Kind::station);
    CHECK_FALSE(kept.has_parked_cars);
    CHECK(load_plan(path, {.has_parked_cars = true}).has_parked_cars);
    check_is_baked_anew(kept);
}

TEST_CASE("baked cells hold with parked cars and without") {
    const Scratch scratch;
    write_city_file(baked_grid(), scratch.path("a.city"));
    for (const bool has_parked_cars : {false, true})
        CHECK_FALSE(
            build_city(load_plan(scratch.path("a.city"), {.has_parked_cars = has_parked_cars}))
                .baked.chunks.empty());
}

TEST_CASE("a file of format 8 opens whole") {
    const CityPlan kept = read_city_file(MALECON_SOURCE "/tests/engine/import/format-8.city");
    CHECK(kept.style.name == "british");
    CHECK(kept.style.streets.kerb_lines == Colour::hex(0xe8c23a));
    const Solid& solid = kept.buildings.at(0).solids.at(0);
    CHECK(kept.buildings.at(0).kind == BuildingKind::church);
    CHECK(kept.style.designs.at(solid.design.value()).windows == Windows::arched);
    CHECK(solid.roof.shape == RoofShape::mansard);
    CHECK(solid.mapped.roof_colour == Colour::hex(0x336699));
    CHECK(kept.shops.at(0).name == "Café");
    CHECK(kept.props.at(0).kind == Prop::Kind::hedge);
    CHECK(kept.trees.at(0).is_of_any_kind);
    check_is_baked_anew(kept);
}

TEST_CASE("a file of format 9 opens whole") {
    const CityPlan kept = read_city_file(MALECON_SOURCE "/tests/engine/import/format-9.city");
    CHECK(kept.buildings.at(0).facets.size() == 12);
    CHECK(kept.buildings.at(0).facets.at(0).colour == Colour::hex(0x336699));
    CHECK(kept.roads.junctions.at(1).greens == std::vector{9.0f, 14.0f});
    CHECK(kept.roads.junctions.at(1).first_green == 2);
    CHECK(kept.style.sky.back().zenith == Colour::hex(0x102030));
    CHECK(kept.style.sky.back().haze == 2);
    check_is_baked_anew(kept);
}

TEST_CASE("baked cells are dropped when the ground has changed") {
    CityPlan plan = built_in_city("grid:1").value();
    plan.ground = ground_of([](glm::vec2 place) { return place.x / 20; });
    plan.baked = bake_roads(build_city(plan), PvsMethod::fused, baked_range);
    CHECK_FALSE(build_city(plan).baked.chunks.empty());
    plan.ground.front()[{85, 85}] -= 0.5f;
    CHECK(build_city(plan).baked.chunks.empty());
}

TEST_CASE("boats and aeroplanes come back from a file") {
    const Scratch scratch;
    CityPlan plan = built_in_city("grid:1").value();
    plan.craft = {{CraftKind::aeroplane, 7, plan.roads}};
    write_city_file(plan, scratch.path("a.city"));
    const CraftRoutes routes = read_city_file(scratch.path("a.city")).craft.at(0);
    CHECK(routes.kind == CraftKind::aeroplane);
    CHECK(routes.count == 7);
    CHECK(routes.lanes.roads.back().centre == plan.roads.roads.back().centre);
}

TEST_CASE("a PVS baked for other buildings is not used") {
    CityPlan plan = baked_grid();
    plan.buildings.front().solids.front().top = 4;
    const City city = build_city(plan);
    CHECK(city.baked.chunks.empty());
    CHECK(mentions(city.warnings.back(), "baked anew"));
}

TEST_CASE("a PVS baked by another baker or from other occluders is not used") {
    const CityPlan plan = baked_grid();
    const PvsScene scene = build_city(plan).pvs_scene;
    CHECK(plan.baked.fingerprint == fingerprint_of(scene));
    CHECK(plan.baked.fingerprint != fingerprint_of(scene, pvs_baker_version + 1));

    const auto fingerprint_with = [&](std::span<const Prism> prisms) {
        return fingerprint_of({scene.grid(),
                               {scene.grid(), {prisms.begin(), prisms.end()}, {}},
                               {scene.targets().begin(), scene.targets().end()},
                               scene.vehicle_height(),
                               scene.relief()});
    };
    CHECK(plan.baked.fingerprint == fingerprint_with(scene.blocks().prisms()));
    CHECK(plan.baked.fingerprint != fingerprint_with(scene.blocks().prisms().subspan(1)));
}

// If this fails, raise `pvs_baker_version`, and note the new sum here beside it.
TEST_CASE("the baker's version changes whenever its cells do") {
    const City city = build_city(random_town(1));
    std::uint64_t sum = 0;
    for (const PvsMethod method : {PvsMethod::fused, PvsMethod::prisms})
        for (const float place : {40.0f, 160.0f, 250.0f}) {
            const PvsCell cell =
                pvs_cell(city, city.pvs_scene.cell_of({place, 80, 1}).value(), method, 300);
            for (const ObjectId object : cell.objects) sum = mix(sum, index_of(object));
            for (const PvsCell::Ground& ground : cell.ground) sum = mix(sum, ground.patches);
        }
    CHECK(pvs_baker_version == 2);
    CHECK(sum == 15125683215160021456U);
}

TEST_CASE("a city file is refused wherever it is cut off or damaged") {
    const Scratch scratch;
    write_city_file(baked_grid(), scratch.path("a.city"));
    const std::string whole = read_file(scratch.path("a.city"));
    for (std::size_t at = 1; at < whole.size(); ++at) {
        REQUIRE(
            mentions(refusal_to_read(scratch.write("b.city", whole.substr(0, at))), "is cut off"));
        std::string damaged = whole;
        damaged[at] ^= 0x10;
        REQUIRE_FALSE(refusal_to_read(scratch.write("b.city", damaged)).empty());
    }
    CHECK(mentions(refusal_to_read(scratch.write("b.city", whole + "x")), "is damaged"));
    CHECK(mentions(refusal_to_read(scratch.write("b.city", "<osm/>")), "is not a Malecón city"));

    std::string newer = whole;
    ++newer[8];
    CHECK(mentions(refusal_to_read(scratch.write("b.city", newer)), "newer than this program"));
}

TEST_CASE("a write that fails halfway leaves the old file whole") {
    const Scratch scratch;
    const std::string path = scratch.write("a.city", "the old city");
    const CityPlan plan = baked_grid();

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full_disk{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full_disk);
    const std::string refusal = refusal_of<InputError>([&] { write_city_file(plan, path); });
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    CHECK(mentions(refusal, "cannot be written"));
    CHECK(read_file(path) == "the old city");
    CHECK(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}) == 1);
}

}  // namespace
}  // namespace malecon
