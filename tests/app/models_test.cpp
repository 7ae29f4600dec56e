// Our own models of people, and a user's in glTF.
#include "render/models/models.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include "support/scratch.hpp"

namespace malecon {
namespace {

std::string own_person(std::string_view name) {
    return fmt::format("{}/assets/people/{}.glb", MALECON_SOURCE, name);
}

TEST_CASE("a foot that is down does not slide in a walk or a run or while standing") {
    constexpr float on_the_ground = 0.004f;  // metres
    for (Look look{vehicle_models.size()}; !look.is_cyclist(); ++look.model) {
        const std::string path = own_person(look.vehicle().name);
        const PersonMesh mesh = person_mesh_of(Gltf::read(path), look, path);
        CHECK(mesh.levels[3] - mesh.levels[2] < mesh.levels[1] / 2);
        for (const Gait gait : {Gait::idle, Gait::walk, Gait::run}) {
            const float ground_goes =
                gait == Gait::idle
                    ? 0
                    : mesh.cycles[static_cast<std::size_t>(gait)] / PersonMesh::steps;
            std::size_t steps_down = 0;
            for (std::size_t step = 0; step < PersonMesh::steps; ++step) {
                bool is_down = false;
                for (int vertex = 0; vertex < mesh.levels[1]; ++vertex) {
                    const glm::vec3 from = mesh.position(gait, step, vertex);
                    const glm::vec3 to = mesh.position(gait, step + 1, vertex);
                    REQUIRE(from.z > -on_the_ground);
                    if (std::max(from.z, to.z) > on_the_ground) continue;
                    is_down = true;
                    REQUIRE(std::abs(from.x - to.x - ground_goes) < 0.005f);
                }
                steps_down += is_down ? 1 : 0;
            }
            CHECK(steps_down >= (gait == Gait::run ? PersonMesh::steps / 2 : PersonMesh::steps));
        }
    }
}

TEST_CASE("a folder with only a person in it changes those on foot and nothing else") {
    const Scratch scratch;
    scratch.write("Somebody.GLB", read_file(own_person("child")));
    const Models own = load_models({});
    const Models theirs = load_models(scratch.path(""));
    for (std::size_t i = 0; i + 1 < person_models.size(); ++i)
        CHECK(theirs.people[i].colours == own.people[3].colours);
    CHECK(theirs.people[0].colours != own.people[0].colours);
    CHECK(theirs.people.back().poses == own.people.back().poses);
    CHECK(theirs.vehicles[0][0].counts == own.vehicles[0][0].counts);
}

TEST_CASE("a model that is cut off or damaged is read or refused by name") {
    const Scratch scratch;
    const std::string whole = read_file(own_person("man"));
    const auto refusal = [&](const std::string& bytes) {
        const std::string path = scratch.write("man.glb", bytes);
        return refusal_of<InputError>(
            [&] { person_mesh_of(Gltf::read(path), {vehicle_models.size()}, path); });
    };
    for (std::size_t size = 0; size < whole.size(); size += 4001)
        REQUIRE(mentions(refusal(whole.substr(0, size)), "man.glb is not a usable model"));
    int refused = 0;
    for (std::size_t at = 0;
         (at = whole.find_first_of("12345678", at + 401)) < whole.find("BIN");) {
        std::string damaged = whole;
        damaged[at] = '9';
        refused += refusal(damaged).empty() ? 0 : 1;
    }
    CHECK(refused > 2);
}

}  // namespace
}  // namespace malecon
