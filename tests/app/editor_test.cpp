#include <doctest/doctest.h>
#include <fmt/format.h>

#include "editor/model_import.hpp"
#include "editor/panels/words.hpp"
#include "editor/viewpoint.hpp"
#include "session/stage_parts.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "town/town_file.hpp"

namespace malecon {
namespace {

TEST_CASE("a crossroads that is drawn in the real window is all there when it is opened again") {
    const Scratch scratch;
    const Outcome outcome =
        on_a_display(fmt::format("'{}/tests/app/edit_a_town.sh' '{}' {}", MALECON_SOURCE,
                                 MALECON_PROGRAM, scratch.path("")));
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    CHECK(read_file(scratch.path("again.town")) == read_file(scratch.path("first.town")));

    const Outcome info = malecon("info --json " + scratch.path("again.town"));
    CHECK(info.number("buildings") == 4);
    CHECK(info.number("signals") == 1);
    CHECK(info.number("road_km") == doctest::Approx(0.26));
    const Stage stage(scratch.path("again.toml"));
    const Scenario& scenario = *stage.parts().scenario;
    REQUIRE(scenario.actors.size() == 1);
    CHECK(scenario.actors[0].look.is_person());
    const glm::vec3 head = scenario.actors[0].own_path->end().position + glm::vec3(0, 0, 1.6f);
    const Scenery scenery(stage.city(), Rect::around({}, 60));
    CHECK(scenery.blocks(scenario.start.position + glm::vec3(0, 0, 1.3f), head));
    CHECK_FALSE(scenery.blocks({2, 0, 1.3f}, head));
}

TEST_CASE("every command takes a town as its city") {
    const Scratch scratch;
    const std::string town = scratch.write("a.town",
                                           "base = 'grid:2'\ncar = [{ at = [8, 50], heading = 90 "
                                           "}]\nremoved = [{ kind = 'road', at = [50, 0] }]");
    for (const std::string& command :
         {"run {} --seconds 1 --record " + scratch.path("a.drive"),
          std::string("verify {} --seconds 2"), "bake {} -o " + scratch.path("a.city"),
          "export {} -o " + scratch.path("a.obj"),
          "shot {} --size 160x90 --seconds 1 -o " + scratch.path("a.png")})
        CHECK_MESSAGE(malecon(fmt::format(fmt::runtime(command), town)).status == 0, command);
    CHECK(malecon("info --json " + scratch.path("a.city")).number("road_km") ==
          doctest::Approx(1.1));
    CHECK(mentions(malecon("export grid:1 -o " + town).err, "a town, which would be lost"));
    CHECK(mentions(malecon("edit " + town).err, "no display"));
}

TEST_CASE("each of the four views finds again the place that it shows") {
    Random random(3);
    for (int i = 0; i < 200; ++i) {
        const Viewpoint viewpoint{{500, -300, 40},
                                  random.between(0.05f, 1),
                                  random.between(-3, 3),
                                  random.between(0.4f, 1.5f)};
        const Outlook outlook(static_cast<Outlook::Kind>(i % 4), {{100, 50}, {700, 450}},
                              viewpoint);
        const glm::vec3 place =
            viewpoint.focus + viewpoint.zoom * glm::vec3(random.between(-90, 90),
                                                         random.between(-90, 90),
                                                         random.between(-20, 20));
        const glm::vec2 point = outlook.on_screen(place).value();
        CHECK(glm::distance(outlook.on_plane(point, place), place) < 0.02f);
        if (outlook.kind() != Outlook::Kind::perspective) continue;
        const glm::vec4 drawn = view_projection(outlook.view(), 0.1f) * glm::vec4(place, 1);
        CHECK(glm::distance(glm::vec2(400, 250) + glm::vec2(300, -200) * glm::vec2(drawn) / drawn.w,
                            point) < 0.1f);
    }
}

TEST_CASE("an imported model keeps its size and its colours") {
    const Value object{
        {"name", "van"},
        {"part", Value::array({part_from(MALECON_SOURCE "/assets/vehicles/van.obj")})}};
    const Part part = TownFile{{}, write_toml({{"object", Value::array({object})}}, "/town").text}
                          .town({})
                          .objects.at(0)
                          .parts.at(0);
    CHECK(std::ranges::max(part.vertices, {}, [](glm::vec3 vertex) { return vertex.x; }).x ==
          doctest::Approx(2.6).epsilon(0.01));
    CHECK(part.colours.size() == part.faces.size());
    CHECK(std::ranges::count(part.colours, part.colours.front()) < std::ssize(part.colours));
}

TEST_CASE("every key that the inspector shows has a Spanish word") {
    const std::function<void(const Form&)> look_through = [&](const Form& form) {
        for (const Form::Key& key : form.keys) {
            if (key.kind != Form::Kind::kept)
                CHECK_MESSAGE(!spanish_for(key.name).empty(), key.name);
            if (key.form != nullptr) look_through(*key.form);
        }
    };
    look_through(form_of_documents());
}

}  // namespace
}  // namespace malecon
