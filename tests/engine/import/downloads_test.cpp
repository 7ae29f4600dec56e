// Maps as they really arrive: under any name, in any encoding, incomplete, or with their history.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <malecon/import/load.hpp>
#include <zlib.h>

#include "support/scratch.hpp"

namespace malecon {
namespace {

std::string sample(const char* name) {
    return read_file(fmt::format("{}/tests/engine/import/{}", MALECON_SOURCE, name));
}

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
    return text.replace(text.find(old_text), old_text.size(), new_text);
}

std::string refusal_for(const std::string& bytes) {
    return refusal_of<InputError>([&] { load_plan(Scratch().write("download", bytes)); });
}

TEST_CASE("a map is known by its content whatever its name") {
    const Scratch scratch;
    for (const char* name : {"map", "town.osm.xml", "wrong.net.xml"})
        CHECK(load_plan(scratch.write(name, sample("village.osm"))).buildings.size() == 2);
    gzFile packed = gzopen(scratch.path("packed.osm").c_str(), "wb");
    gzputs(packed, sample("village.osm").c_str());
    gzclose(packed);
    CHECK(load_plan(scratch.path("packed.osm")).buildings.size() == 2);

    const std::string shapes = scratch.write(
        "town.poly (1).xml",
        R"(<additional><poly id="a" type="building" shape="500020,5000020 500030,5000020 500030,5000030"/></additional>)");
    CHECK(load_plan(scratch.write("town.net (1).xml", sample("loop.net.xml"))).buildings.size() ==
          1);
    CHECK(mentions(refusal_of<InputError>([&] { load_plan(shapes); }), "--buildings"));
}

TEST_CASE("text that is not UTF-8 is refused with the remedy") {
    for (const char* name : {"village.osm", "loop.net.xml"})
        CHECK(mentions(refusal_for(replaced(sample(name), "Martí", "Mart\xed")),
                       "Save it in the encoding UTF-8"));
}

TEST_CASE("a download that the server cut short says what the server said") {
    const std::string remark = "<remark>\n runtime error:\n out of time </remark></osm>";
    CHECK(mentions(
        load_plan(Scratch().write("a.osm", replaced(sample("village.osm"), "</osm>", remark)))
            .warnings.at(0),
        R"("runtime error: out of time")"));
    CHECK(mentions(refusal_for("<osm>" + remark), "out of time"));
}

TEST_CASE("a history file is refused as one but a node that is merely repeated is not") {
    const auto with_versions = [](int first, int second) {
        return replaced(
            sample("village.osm"), "</osm>",
            fmt::format(
                R"(<node id="900" version="{}" lat="0" lon="0"/><node id="900" version="{}" lat="0" lon="0"/></osm>)",
                first, second));
    };
    CHECK(mentions(refusal_for(with_versions(1, 2)), "is a history file"));
    CHECK(refusal_for(with_versions(2, 2)).empty());
}

TEST_CASE("a height of nothing gives way to the storeys and a cellar alone is not built") {
    const auto plan_with = [](std::string_view tags) {
        return load_plan(Scratch().write("a.osm", fmt::format(R"(<osm>
            <node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.0002"/><node id="3" lat="0.0002" lon="0"/>
            <way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/><tag k="building" v="yes"/>{}</way></osm>)",
                                                              tags)));
    };
    CHECK(plan_with(R"(<tag k="height" v="0"/><tag k="building:levels" v="5"/>)")
              .buildings.at(0)
              .solids.at(0)
              .top == doctest::Approx(16));
    CHECK(
        plan_with(R"(<tag k="building:levels" v="0"/><tag k="building:levels:underground" v="1"/>)")
            .buildings.empty());
    CHECK(
        plan_with(R"(<tag k="layer" v="-1"/><tag k="building:levels" v="2"/>)").buildings.size() ==
        1);
}

}  // namespace
}  // namespace malecon
