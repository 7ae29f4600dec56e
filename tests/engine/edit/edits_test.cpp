#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <numbers>
#include <set>

#include "edit/palette.hpp"
#include "edit/preview.hpp"
#include "edit/sight_map.hpp"
#include "edit/site.hpp"
#include "edit/tools.hpp"
#include "session/stage_parts.hpp"
#include "style/style_file.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

using doctest::Approx;

/// A project with all that follows from it.
struct Desk {
    Desk(const Scratch& scratch, const std::string& name)
        : project(Source::named(name), scratch.path("drafts")) {
        site.follow(project);
        project.begin_here();
    }

    Edits edits(std::string opened = {}) {
        return {project.document(), site.map(), std::move(opened)};
    }
    void commit() {
        project.commit();
        site.follow(project);
    }
    std::string make(Tool tool, const Line& points, const std::string& chosen = {},
                     std::string opened = {}) {
        Edits editing = edits(std::move(opened));
        std::string made = use(tool, editing, points, chosen).value();
        commit();
        return made;
    }
    const City& city() {
        site.build(true);
        return site.stage().value().city();
    }
    std::string at(const std::string& path) {
        return toml_of(project.document().at(Value::json_pointer(path)));
    }
    std::string thing_at(glm::vec2 place) const {
        return pick(site.shapes(), site.ground(), {place, 500}, {0, 0, -600}, place, 1)
            .value()
            .shape->thing;
    }

    Project project;
    Site site;
};

TEST_CASE("roads that are drawn across each other meet and stay met") {
    const Scratch scratch;
    Desk desk(scratch, "");
    desk.make(Tool::road, {{-90, 0}, {90, 0}});
    desk.make(Tool::road, {{10, -90}, {10, 90}});
    desk.make(Tool::junction, {{10, 0}});
    CHECK(desk.at("/town/road/0/points") == "[[-90, 0], [10, 0], [90, 0]]");
    desk.edits().move_grip("/town/road/1/points/1", {12, 5, 0});
    desk.commit();
    CHECK(desk.at("/town/road/0/points/1") == "[12, 5]");
    CHECK(desk.at("/town/junction/0/at") == "[12, 5]");
    CHECK(desk.city().network.signals_in_use() == 1);
    CHECK(desk.site.problems().empty());

    desk.make(Tool::road, {{40, 40}, {80, 80}});
    desk.city();
    CHECK(desk.site.problems().at(0).thing == "/town/road/2");
    CHECK(desk.site.problems().at(0).place == glm::vec2(40, 40));
}

TEST_CASE("things are moved and turned and scaled and copied as on paper") {
    const Scratch scratch;
    Desk desk(scratch, "");
    const std::string house = desk.make(Tool::building, {{0, 0}, {10, 4}});
    desk.edits().move(
        {house},
        {.pivot = {0, 0}, .shift = {1, 2, 0}, .turn = std::numbers::pi_v<float> / 2, .scale = 2});
    CHECK(desk.at(house + "/outline") == "[[1, 2], [1, 22], [-7, 22], [-7, 2]]");

    const std::string copy = desk.make(Tool::box, {{48, 49}, {52, 51}});
    desk.make(Tool::roof, {{51, 50}}, "/town/object/0/part/0", copy);
    CHECK(desk.at("/town/object/0/part/1/size") == "[4, 2, 0.67]");
    CHECK(desk.at("/town/object/0/part/1/at") == "[0, 0, 3]");
    desk.edits().move({copy}, {.pivot = {50, 50}, .turn = std::numbers::pi_v<float> / 2});
    const Grip corner = desk.edits(copy).grips_of("/town/object/0/part/0").at(6);
    CHECK(glm::distance(corner.place, glm::vec3(49, 52, 3)) < 0.001f);
    desk.edits(copy).move_grip(corner.path, {49, 53, 4});
    CHECK(desk.at(corner.path) == "[3, 1, 4]");
    desk.edits(copy).paint_face("/town/object/0/part/0", 1, Colour::hex(0xff0000));
    CHECK(desk.at("/town/object/0/part/0/colours") == R"(["#d9d4c8", "#ff0000"])");

    Desk other(scratch, "grid:1");
    const Things pasted = other.edits().paste(desk.edits().copy({copy}), {7, 8});
    CHECK(other.at(pasted.at(0) + "/at") == "[7, 8]");
    CHECK(other.at("/town/object/0/part/0/vertices/6") == "[3, 1, 4]");
    other.edits().erase({"/town/object/0"});
    CHECK(write_toml(other.project.document().at("town"), "/town").text ==
          "format = 1\nbase = \"grid:1\"\n");
}

TEST_CASE("changes to a map outlive a later download of it") {
    const auto map = [](double east, bool is_later) {
        std::string xml = "<osm version='0.6'>";
        int id = is_later ? 500 : 0;
        std::string ways;
        const auto add = [&](std::initializer_list<glm::dvec2> corners, const char* tags) {
            const int first = id + 1;
            ways += fmt::format("<way id='{}'>", first);
            for (const glm::dvec2 corner : corners) {
                xml += fmt::format("<node id='{}' lon='{:.7f}' lat='{:.7f}'/>", ++id,
                                   8 + corner.x * 1e-5 + east, 49 + corner.y * 1e-5);
                ways += fmt::format("<nd ref='{}'/>", id);
            }
            ways += fmt::format("<nd ref='{}'/>{}</way>", first, tags);
        };
        const auto house = [&](double x) {
            add({{x, 30}, {x + 20, 30}, {x + 20, 45}, {x, 45}},
                "<tag k='building' v='yes'/><tag k='height' v='9'/>");
        };
        for (int i = 0; is_later && i < 9; ++i) house(900 + 40 * i);  // which move its middle
        house(30);
        if (!is_later) house(90);
        house(150);
        add({{0, 0}, {300, 0}, {300, 200}, {0, 200}}, "<tag k='highway' v='residential'/>");
        return xml + ways + "</osm>";
    };
    const Scratch scratch;
    Desk desk(scratch, scratch.write("map.osm", map(0, false)));
    const Things moved =
        desk.edits().move({"/map/building/0", "/map/building/1"}, {.shift = {0, 20, 0}});
    desk.edits().stretch(moved.at(0), 30);
    desk.edits().erase({"/map/building/2"});
    reach(desk.project.document(), desk.edits().adopt("/map/road/0", false))["speed"] = 20;
    desk.commit();
    const glm::vec2 place = bounds_of(desk.city().buildings.at(0).solids.at(0).footprint).centre();
    CHECK(desk.thing_at(place) == moved.at(0));
    desk.project.save_as(scratch.path("mine"));
    const std::string text = read_file(scratch.path("mine.town"));
    CHECK(text.size() < 600);
    CHECK_FALSE(mentions(text, "outline"));

    scratch.write("map.osm", map(0.5e-5, true));  // and surveyed a third of a metre to the east
    const Stage stage(scratch.path("mine.town"));
    const City& city = stage.city();
    REQUIRE(city.buildings.size() == 10);
    const Solid& solid = city.buildings.back().solids.at(0);
    CHECK(glm::distance(bounds_of(solid.footprint).centre(), place) < 0.5f);
    CHECK(solid.top + solid.roof.height == Approx(30));
    CHECK(city.network.plan().roads.at(0).speed_limit == Approx(20 / 3.6));
    CHECK(std::ranges::count_if(city.warnings, [](const std::string& warning) {
              return mentions(warning, "no longer has this");
          }) == 1);
}

TEST_CASE("sight along a route follows a wall as it is moved and agrees with the drawn city") {
    const Scratch scratch;
    Desk desk(scratch, "");
    desk.make(Tool::road, {{-100, 0}, {100, 0}});
    desk.make(Tool::start, {{-90, -2}, {0, -2}});
    const std::string house = desk.make(Tool::building, {{-20, -30}, {0, -6}});
    const auto first_seen_from = [&] {
        const City& city = desk.city();
        const Scenery scenery(city, Rect::around({}, 60));
        const Shape target = person_at({5, -9});
        const std::vector<SightMark> marks =
            sight_of(target, line_of_route(*desk.site.played()->parts().scenario, city),
                     desk.site.shapes(), city.ground());
        for (const auto& [place, share] : marks)
            if (share == 0) CHECK(scenery.blocks(place + glm::vec3(0, 0, 1.3f), {5, -9, 1.7f}));
        return std::ranges::find_if(marks, [](const SightMark& mark) { return mark.share > 0; })
            ->place.x;
    };
    // The line from (5.2, -8.8) past the corner at (0, -6) meets the lane, at y = -1.6, at x =
    // -8.2.
    CHECK(std::abs(first_seen_from() + 7.45f) < 0.8f);
    desk.edits().move({house}, {.shift = {-5, 0, 0}});
    desk.commit();
    CHECK(desk.site.stale_objects().size() == 1);
    CHECK(std::abs(first_seen_from() + 20.25f) < 0.8f);  // and past (-5, -6), at -21
}

TEST_CASE("a preview says when each action fired") {
    const Scratch scratch;
    Desk desk(scratch, "grid:2");
    desk.make(Tool::start, {{-90, -2}, {0, -2}});
    desk.make(Tool::route, {{60, -2}});
    const std::string person = desk.make(Tool::person, {{30, -5}});
    desk.make(Tool::way, {{30, 5}}, person);
    reach(desk.project.document(), person + "/action/0/when/time") = 2;
    desk.commit();
    desk.city();
    const Preview preview = Preview::of(desk.site.played().value(), {});
    std::map<std::string, Tick> fired;
    for (const auto& [line, tick] : preview.firings) fired[desk.site.path_in_scenario(line)] = tick;
    CHECK(fired.at(person + "/action/0") == 120);
    CHECK(preview.at(1).people.at(0).pose.position.y == -5);
    CHECK(preview.at(6).people.at(0).pose.position.y > -1);
}

TEST_CASE("a reveal keeps its time though the driver first steers round a van") {
    const Scratch scratch;
    Desk desk(scratch, "");
    const std::string road = desk.make(Tool::road, {{-200, 0}, {100, 0}});
    reach(desk.project.document(), road)["lanes"] = {3, 0};
    const std::string house = desk.make(Tool::building, {{-60, -40}, {-3, -7}});
    desk.make(Tool::building, {{-60, 7}, {-3, 40}});
    desk.make(Tool::start, {{-115, -3}, {0, -3}});
    desk.make(Tool::route, {{40, -3}});
    desk.project.document()["scenario"]["pace"] = 50;
    desk.make(Tool::vehicle, {{-64, -3}});
    const std::string person = desk.make(Tool::person, {{0, -16}});
    desk.make(Tool::way, {{0, 7}}, person);
    desk.make(Tool::reveal, {{0, 0}}, person);
    desk.city();
    const Preview hidden = Preview::of(desk.site.played().value(), {});
    CHECK(hidden.faults.empty());
    CHECK(std::abs(hidden.sightings.at(0).arrival.value() - 2) < 0.1f);
    // They show some 7.5 m from the place, and walk 2.8 m in those two seconds.
    CHECK(std::abs(hidden.sightings.at(0).miss.value() - 4.7f) < 1);

    desk.edits().erase({house});
    desk.commit();
    desk.city();
    CHECK(mentions(Preview::of(desk.site.played().value(), {}).faults.at(0), "Hide it better"));
}

TEST_CASE("what is in the way of a lane or inside a building is a problem") {
    const Scratch scratch;
    Desk desk(scratch, "");
    desk.make(Tool::road, {{-100, 0}, {100, 0}});
    const std::string house = desk.make(Tool::building, {{0, 10}, {20, 30}});
    const std::string person = desk.make(Tool::person, {{10, 8}});
    const std::string car = desk.make(Tool::car, {{-50, 8}});
    const auto troubled = [&] {
        desk.commit();
        desk.city();
        Things things;
        for (const Problem& problem : desk.site.problems()) things.push_back(problem.thing);
        return things;
    };
    const auto count_left_out = [&] {
        return std::ranges::count_if(
            desk.site.shapes(), [&](const Shape* shape) { return desk.site.is_left_out(*shape); });
    };
    CHECK(troubled().empty());
    CHECK(count_left_out() == 0);
    desk.edits().move({house, car}, {.shift = {0, -4, 0}});
    desk.edits().move({car}, {.shift = {0, -2, 0}});
    CHECK(troubled() == Things{car, person});
    CHECK(count_left_out() == 1);
    desk.edits().move({house}, {.shift = {30, -15, 0}});
    CHECK(troubled() == Things{car, house});
}

TEST_CASE("the forms have just the keys that the readers take") {
    const Scratch scratch;
    const Stage stage("grid:1");
    int compared = 0;
    // A key that nobody knows has the reader list those that it does.
    const std::function<void(const std::string&)> compare = [&](const std::string& path) {
        const Form& form = *form_at(path);
        Value document = read_toml(R"(town.object = [{ name = "a" }]
scenario = { autopilot = true, vehicle = [{ place = { x = 0, y = 50 }, aside = 3 }], person = [{ place = { x = 0, y = 0 } }], cyclist = [{ place = { x = 0, y = 50 } }], prop = [{ place = { x = 0, y = 0 } }] })",
                                   {});
        reach(document, path)["zzzzzzzzzzzz"] = 1;
        const std::string part = is_within(path, "/town") ? "town" : "scenario";
        const std::string text = write_toml(document.at(part), "/" + part).text;
        const std::string refusal = refusal_of<InputError>([&] {
            if (part == "town") TownFile{{}, text}.town({});
            CityPlan plan;
            ScenarioFile{{}, text}.prepare(plan);
            stage.playing({{}, text});
        });
        std::set<std::string> taken;
        std::istringstream words(
            refusal.substr(std::min(refusal.find("takes ") + 6, refusal.size())));
        for (std::string word; words >> word;) taken.insert(word.substr(0, word.size() - 1));
        std::set<std::string> offered;
        for (const Form::Key& key : form.keys) {
            offered.emplace(key.name);
            if (key.form != nullptr && key.name != "bbox" &&
                (key.name != "door" || is_within(path, "/scenario/vehicle")))
                compare(fmt::format("{}/{}{}", path, key.name,
                                    key.kind == Form::Kind::sections ? "/0" : ""));
        }
        CHECK_MESSAGE(taken == offered, path, ": ", refusal);
        ++compared;
    };
    compare("/town");
    compare("/scenario");
    CHECK(compared > 50);
}

TEST_CASE("a style that is written out in full reads back the same") {
    for (const std::string& name : built_in_styles()) {
        const Value table = table_of(style_named(name));
        const Town town = TownFile{{}, write_toml({{"style", table}}, "/town").text}.town({});
        CHECK(toml_of(table_of(town.style.value())) == toml_of(table));
    }
}

/// Makes any edit at all, sensible or not.
void edit_at_random(Desk& desk, Random& random, std::string& opened) {
    const auto any_point = [&] {
        return glm::vec2(random.between(-130, 130), random.between(-130, 130));
    };
    if (desk.edits(opened).opened_object().empty() || random.chance(0.1f)) opened.clear();
    Edits edits = desk.edits(opened);
    Things things;
    for (const char* file : {"/town", "/scenario"})
        for (const Form::Key& key : form_at(file)->keys)
            if (const Value* list = find(edits.document(), fmt::format("{}/{}", file, key.name));
                list != nullptr && key.kind == Form::Kind::sections && !list->empty())
                things.push_back(
                    fmt::format("{}/{}/{}", file, key.name, random.below(list->size())));
    if (desk.site.shapes().empty()) return void(use(Tool::road, edits, {{}, any_point()}, ""));
    things.push_back(desk.site.shapes()[random.below(desk.site.shapes().size())]->thing);
    if (const std::string part = edits.opened_object() + "/part/0";
        find(edits.document(), part) != nullptr)
        things.insert(things.end(), 4, part);
    const std::string thing = random.one_of(things);
    const std::vector<Grip> grips = edits.grips_of(thing);
    if (parent_of(thing) == "/town/copy") opened = thing;

    switch (random.below(14)) {
        case 0:
            edits.move({thing}, {any_point(),
                                 {any_point() / 8.0f, random.between(-1, 1)},
                                 random.between(-1, 1),
                                 random.between(0.7f, 1.4f)});
            break;
        case 1: edits.stretch(thing, random.between(-5, 40)); break;
        case 2:
        case 3: edits.erase({thing, random.one_of(things)}); break;
        case 5: edits.paste(edits.copy({thing}), any_point()); break;
        case 6:
            if (!grips.empty()) edits.move_grip(random.one_of(grips).path, {any_point(), 2});
            break;
        case 7:
            if (!grips.empty()) edits.remove_grip(random.one_of(grips).path);
            edits.paint_face(thing, random.below(5), Colour::hex(0x123456));
            break;
        case 8:
        case 9: {
            const std::string own = edits.adopt(thing, false);
            const Form::Key& key = random.one_of(form_at(own)->keys);
            Value table = *find(edits.document(), own);
            Value& value = table[std::string(key.name)];
            if (key.kind == Form::Kind::choice) value = random.one_of(key.choices);
            if (key.kind == Form::Kind::flag) value = random.chance(0.5f);
            if (key.kind == Form::Kind::number)
                value = rounded(random.between(key.least, std::min(key.most, key.least + 60)));
            if (key.name == "lanes") value = {random.below(3), 1 + random.below(2)};
            if (key.name == "name") value = fmt::format("«{}» \"\\\n\x7f # ñ", random.bits());
            if (!value.is_null()) edits.replace(own, std::move(table));
            break;
        }
        default: {
            Line points{any_point()};
            for (std::size_t more = random.below(4); more > 0; --more)
                points.push_back(points.back() + any_point() / 5.0f);
            use(static_cast<Tool>(random.below(tool_count)), edits, points, thing);
        }
    }
}

TEST_CASE(
    "after each of 1000 random edits the town builds or names its problem and all can be undone") {
    constexpr int edits = MALECON_RANDOM_EDITS;
    const Scratch scratch;
    const std::string first = "# By hand.\r\nbase='grid:2'  # small\r\ntree=[{at=[1.50,20]}]\r\n";
    const std::string path = scratch.write("a.town", first);
    Desk desk(scratch, path);
    Random random(7);
    std::string opened;
    int steps = 0;
    int built = 0;
    for (int i = 0; steps < edits; ++i) {
        REQUIRE(i < 2 * edits);
        const std::string before = desk.project.draft.text();
        edit_at_random(desk, random, opened);
        desk.commit();
        if (desk.project.draft.text() == before) continue;
        ++steps;
        desk.site.build(true);
        const std::vector<Problem> problems = desk.site.problems();
        CHECK((desk.site.stage() || !problems.empty()));
        for (const Problem& problem : problems) CHECK_FALSE(problem.words.plain.empty());

        desk.project.save();
        const bool opens = refusal_of<InputError>([&] { TownFile::read(path).town({}); }).empty();
        built += opens && desk.site.stage() ? 1 : 0;
        Value saved = desk.project.document();
        if (saved.contains("scenario")) saved["scenario"]["city"] = "a.town";
        if (Project(Source::named(path), scratch.path("others")).draft.text() !=
            write_toml(saved, "").text)
            FAIL("at edit ", i);
        // As a user would, who is told that the file cannot be read.
        if (opens) continue;
        CHECK_FALSE(problems.empty());
        desk.project.draft.undo();
        desk.commit();
        --steps;
    }
    CHECK(built > edits * 9 / 10);

    const std::string last = desk.project.draft.text();
    for (; steps > 0; --steps) desk.project.draft.undo();
    CHECK_FALSE(desk.project.draft.can_undo());
    desk.project.save();
    CHECK(read_file(path) == first);
    while (desk.project.draft.can_redo() && desk.project.draft.text() != last)
        desk.project.draft.redo();
    CHECK(desk.project.draft.text() == last);
}

}  // namespace
}  // namespace malecon
