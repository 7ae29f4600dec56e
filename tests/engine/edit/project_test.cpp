#include "edit/project.hpp"

#include <doctest/doctest.h>
#include <malecon/session/session.hpp>

#include "edit/toml_text.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

Project project_in(const Scratch& scratch, const std::string& path) {
    return {Source::named(path), scratch.path("drafts")};
}

TEST_CASE("a scenario that was written by hand means the same once the editor has written it") {
    const Scratch scratch;
    int count = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(MALECON_SOURCE "/assets/scenarios")) {
        const std::string text = read_file(file);
        const std::string path = scratch.write(file.path().filename().string(), text);
        Project project = project_in(scratch, path);
        CHECK(project.save().empty());
        CHECK(read_file(path) == text);

        project.document()["scenario"]["seed"] = 1;
        CHECK(read_file(project.save().at(0)) == text);
        toml::table written = parse_toml(read_file(path), path);
        written.erase("seed");
        toml::table meant = parse_toml(text, path);
        meant.erase("seed");
        CHECK(written == meant);
        CHECK(ScenarioFile::read(path).condition() == ScenarioFile::read(file).condition());
        CHECK_FALSE(
            std::filesystem::exists(std::filesystem::path(path).replace_extension(".town")));
        ++count;
    }
    CHECK(count >= 15);
}

TEST_CASE("a small edit is a small difference") {
    Value town = read_toml("tree = [{ kind = 'pine', at = [1.0, 2.5] }]\nformat = 1", {});
    CHECK(write_toml(town, "/town").text ==
          "format = 1\n\n[[tree]]\nat = [1, 2.5]\nkind = \"pine\"\n");
    for (int i = 0; i < 30; ++i) town["road"][0]["points"].push_back({i, 0});
    std::string text = write_toml(town, "/town").text;
    town["road"][0]["points"][7][1] = 0.25;
    CHECK(write_toml(town, "/town").text ==
          text.replace(text.find("    [7, 0],\n"), 12, "    [7, 0.25],\n"));
}

TEST_CASE("unsaved work outlives a crash") {
    const Scratch scratch;
    const std::string path = scratch.write("a.town", "base = 'grid:1'");
    {
        Project crashing = project_in(scratch, path);
        CHECK_FALSE(crashing.has_lost_work());
        crashing.document()["town"]["infill"] = true;
        crashing.commit();
    }
    Project project = project_in(scratch, path);
    REQUIRE(project.has_lost_work());
    project.recover();
    CHECK_FALSE(project.is_saved());
    project.save();
    CHECK(read_file(path) == "base = \"grid:1\"\ninfill = true\n");
    CHECK_FALSE(project_in(scratch, path).has_lost_work());
}

TEST_CASE("a project knows when saving would replace a file of the same name that is not its own") {
    const Scratch scratch;
    const std::string town = scratch.write("a.town", "base = 'grid:2'");
    const std::string scenario = scratch.write("a.toml", "city = 'grid:1'");
    Project of_scenario = project_in(scratch, scenario);
    CHECK(of_scenario.files_in_the_way().empty());
    of_scenario.document()["town"]["infill"] = true;
    CHECK(of_scenario.files_in_the_way().at(0).filename() == "a.town");

    Project of_town = project_in(scratch, town);
    CHECK(of_town.files_in_the_way().empty());
    of_town.document()["scenario"]["seed"] = 2;
    CHECK(of_town.files_in_the_way().at(0).filename() == "a.toml");
    of_town.save();
    CHECK(of_town.files_in_the_way().empty());
}

TEST_CASE("a project that is saved elsewhere still finds its map and loses no other's work") {
    const Scratch scratch;
    scratch.write("village.osm", read_file(MALECON_SOURCE "/tests/engine/import/village.osm"));
    std::filesystem::create_directory(scratch.path("año"));
    scratch.write("a.town", "base = 'village.osm'");
    Project project = project_in(scratch, scratch.write("a.toml", "city = 'a.town'"));
    project.save_as(scratch.path("año/b"));
    CHECK(read_file(scratch.path("año/b.town")) == "base = \"../village.osm\"\n");
    CHECK(read_file(scratch.path("año/b.toml")) == "city = \"b.town\"\n");
    CHECK_FALSE(Stage(scratch.path("año/b.toml")).city().buildings.empty());
    CHECK(project.files_in_the_way(scratch.path("a")).size() == 2);

    scratch.write("año/b.town", "# changed meanwhile");
    CHECK(read_file(project.save().at(0)) == "# changed meanwhile");
}

}  // namespace
}  // namespace malecon
