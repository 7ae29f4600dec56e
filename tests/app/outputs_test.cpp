// No command, however it ends, costs a user a file.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

/// Kills the program as soon as `path` is there and holds something.
void kill_once_there(const std::string& arguments, const std::string& path) {
    const Outcome outcome = shell(fmt::format(
        "('{}' {} & while kill -0 $! && ! [ -s '{}' ]; do sleep 0.01; done; kill -9 $!; wait $!)",
        MALECON_PROGRAM, arguments, path));
    REQUIRE(outcome.status == 128 + 9);
}

TEST_CASE("one path that cannot be written leaves the other files as they were") {
    const Scratch scratch;
    const std::string log = scratch.write("old.csv", "old");
    const Outcome outcome =
        malecon(fmt::format("run grid:1 --log {} --record {}", log, scratch.path("no/a.drive")));
    CHECK(outcome.status == 1);
    CHECK(mentions(outcome.err, "a.drive cannot be written"));
    CHECK(read_file(log) == "old");
}

TEST_CASE("a command that is stopped part-way through writing leaves the old file whole") {
    const Scratch scratch;
    for (const auto& [command, name] : {std::pair{"export grid:2 -o", "a.obj"},
                                        {"bake grid:2 -o", "a.city"},
                                        {"shot grid:2 --seconds 0 --size 320x180 -o", "a.png"},
                                        {"run grid:2 --record", "a.drive"}}) {
        const std::string path = scratch.write(name, "old");
        const Outcome outcome = shell(
            fmt::format("(ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true '{}' {} {} 2>&1 | tail -n 1)",
                        MALECON_PROGRAM, command, path));
        CHECK(mentions(outcome.out, "cannot be written: File too large"));
        CHECK(read_file(path) == "old");
        CHECK_FALSE(std::filesystem::exists(path + ".malecon-part"));
    }

    const std::string path = scratch.path("a.obj");
    kill_once_there("export bahia -o " + path, path + ".malecon-part");
    CHECK(read_file(path) == "old");
    CHECK(malecon("export grid:1 -o " + path).status == 0);
    CHECK(read_file(path).starts_with("# Malecón"));
    CHECK_FALSE(std::filesystem::exists(path + ".malecon-part"));
}

TEST_CASE("a run that is killed leaves a log and a trace and a recording that can be used") {
    const Scratch scratch;
    const std::string recording = scratch.path("a.drive");
    kill_once_there(
        fmt::format("run grid:2 --seconds 99999 --log {} --trace {} --record {}",
                    scratch.write("a.csv", "old"), scratch.write("a.jsonl", "old"), recording),
        recording);
    CHECK(std::ranges::count(read_file(scratch.path("a.csv")), '\n') > 1);
    CHECK(read_file(scratch.path("a.jsonl")).starts_with(R"({"t":)"));
    const Outcome replayed = malecon("replay --headless --json " + recording);
    CHECK(replayed.number("ticks") >= 30);
    CHECK(mentions(replayed.err, "cut off"));
}

TEST_CASE("a file is written through a link and keeps its permissions and a pipe is written to") {
    namespace fs = std::filesystem;
    const Scratch scratch;
    const std::string real = scratch.write("real.csv", "old");
    fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.csv", scratch.path("link.csv"));
    CHECK(malecon("run grid:1 --seconds 1 --log " + scratch.path("link.csv")).status == 0);
    CHECK(read_file(real).starts_with("time_s"));
    CHECK(fs::status(real).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(shell(fmt::format("'{}' run grid:1 --seconds 1 --log /dev/stdout | cat", MALECON_PROGRAM))
              .out.starts_with("time_s"));
}

TEST_CASE(
    "no input is written over under any name nor a map or scenario or recording by another kind") {
    const Scratch scratch;
    const std::string net =
        scratch.write("x.net.xml", read_file(MALECON_SOURCE "/tests/engine/import/loop.net.xml"));
    const std::string shapes = scratch.write("x.poly.xml", "<additional/>");
    const std::string map =
        scratch.write("map", read_file(MALECON_SOURCE "/tests/engine/import/village.osm"));
    const std::string scenario = scratch.write("a.toml", "city = 'grid:1'");
    const std::string recording = scratch.path("kept");
    const std::string run = "run grid:1 --seconds 1 --record " + recording;
    REQUIRE(malecon(run).status == 0);
    CHECK(malecon(run).status == 0);  // the same kind may replace it
    std::filesystem::create_hard_link(recording, scratch.path("linked.drive"));

    for (const auto& [command, path, cause] :
         {std::tuple{"run " + net + " --log ", shapes, "in use"},
          {"replay --headless " + scratch.path("linked.drive") + " --record ", recording, "in use"},
          {"drive --record ", map, "is a map"},
          {"export grid:1 -o ", scenario, "is a scenario"},
          {"run grid:1 --trace ", recording, "is a recording"}}) {
        const std::string before = read_file(path);
        const Outcome outcome = malecon(command + path);
        CHECK(outcome.status == 2);
        CHECK(mentions(outcome.err, cause));
        CHECK(read_file(path) == before);
    }
}

TEST_CASE("a full standard output and a lack of memory are each said with status 1") {
    for (const char* arguments : {"info grid:1", "info grid:1 --json", "--help"}) {
        const Outcome outcome =
            shell(fmt::format("('{}' {} >/dev/full)", MALECON_PROGRAM, arguments));
        CHECK(outcome.status == 1);
        CHECK(mentions(outcome.err, "No space left"));
    }
    const Outcome outcome = shell(fmt::format(
        "(ulimit -v 600000; '{}' run grid:2 --drivers thesis --cars 5000000)", MALECON_PROGRAM));
    CHECK(outcome.status == 1);
    CHECK(mentions(outcome.err, "not enough memory. Give fewer --cars"));
}

TEST_CASE("a shot needs no display whatever SDL is told to use") {
    const Scratch scratch;
    CHECK(shell(fmt::format("env -u DISPLAY SDL_VIDEODRIVER=x11 '{}' shot grid:1 --seconds 0 "
                            "--size 32x32 -o {}",
                            MALECON_PROGRAM, scratch.path("a.png")))
              .status == 0);
}

}  // namespace
}  // namespace malecon
