#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "study/results.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

Study study_in(const Scratch& scratch, std::string_view text) {
    scratch.write("short.toml",
                  "city = 'grid:1'\ntime_limit = 2\nhour = '$hour'\n"
                  "settings.cars = 3\nparameters.hour = [12, 23]");
    return Study::read(scratch.write("study.toml", text), scratch.path("nowhere"));
}

constexpr const char* day_and_night = R"(practice.scenario = "short.toml"
trial = [{ scenario = "short.toml", set.hour = 12 }, { scenario = "short.toml", set.hour = 23 }]
question = [{ name = "effort", text = "How hard?" }])";

/// Returns the recording.
std::filesystem::path drive_next(const Participant& participant, Tick most = to_ticks(9)) {
    const Participant::Step step = participant.next().value();
    REQUIRE(step.question == nullptr);
    const Stage stage(step.trial->source);
    Session session(stage, participant.options_for(step, stage, {}));
    while (!session.is_over() && session.frame().tick < most) session.tick();
    session.finish();
    return step.recording;
}

TEST_CASE("in a Latin square each trial has each place and each forerunner equally often") {
    for (std::size_t count = 1; count <= 7; ++count) {
        const std::size_t each = 1 + count % 2;
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> places;
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> pairs;
        for (std::size_t number = 1; number <= each * count; ++number) {
            const std::vector<std::size_t> order =
                order_of_trials(TrialOrder::latin, count, number);
            CHECK(std::set(order.begin(), order.end()).size() == count);
            for (std::size_t i = 0; i < count; ++i) ++places[{i, order[i]}];
            for (std::size_t i = 1; i < count; ++i) ++pairs[{order[i - 1], order[i]}];
        }
        for (const auto& [place, times] : places) CHECK(times == each);
        for (const auto& [pair, times] : pairs) CHECK(times == each);
    }
    CHECK(order_of_trials(TrialOrder::fixed, 3, 2) == std::vector<std::size_t>{0, 1, 2});
    CHECK(order_of_trials(TrialOrder::random, 9, 1) != order_of_trials(TrialOrder::random, 9, 2));
}

TEST_CASE("a stopped study goes on where it was and writes over nothing") {
    const Scratch scratch;
    const Study study = study_in(scratch, day_and_night);
    const auto again = [&] { return Participant(study, scratch.path("out"), " P1 "); };
    CHECK(drive_next(again()).filename() == "P1_00_practice.drive");
    CHECK(Participant(study, scratch.path("out"), "P2").order().front()->name == "short-23");

    const std::filesystem::path cut = drive_next(again(), 70);
    const std::string kept = read_file(cut);
    const std::filesystem::path whole = drive_next(again());
    CHECK(cut.filename() == "P1_01_short-12.drive");
    CHECK(whole.filename() == "P1_01_short-12_attempt2.drive");
    CHECK(read_file(cut) == kept);
    CHECK_FALSE(DriveResults::of(cut).is_complete);

    REQUIRE(again().next()->question != nullptr);
    Participant::answer(*again().next(), 5);
    const DriveResults results = DriveResults::of(whole);
    CHECK(results.is_complete);
    CHECK(results.answers == Answers{{"effort", 5}});
    CHECK(results.levels == Levels{{"hour", "12"}});
    CHECK(results.labels.at("participant") == "P1");

    CHECK(drive_next(again()).filename() == "P1_02_short-23.drive");
    Participant::answer(*again().next(), 2);
    CHECK_FALSE(again().next());
    CHECK(again().number() == 1);

    const Study changed = study_in(scratch, "trial = [{ scenario = 'short.toml' }]");
    CHECK(mentions(refusal_of<InputError>([&] { Participant(changed, scratch.path("out"), "P1"); }),
                   "other trials"));
}

TEST_CASE("any code gets a folder of its own within the results") {
    const Scratch scratch;
    const Study study = study_in(scratch, day_and_night);
    std::set<std::filesystem::path> folders;
    for (const char* code : {"..", "../a", "a/b", "a%2Fb", "-rf", "=1+1", "<b>", "Ñ\"u\""}) {
        const Participant participant(study, scratch.path("out"), code);
        CHECK(std::filesystem::equivalent(participant.folder() / "..", scratch.path("out")));
        CHECK(folders.insert(participant.folder()).second);
        CHECK(Participant(study, scratch.path("out"), code).number() == folders.size());
    }
    for (const char* code : {" ", "\xff", "a code that goes on and on and on"})
        CHECK_THROWS_AS(Participant(study, scratch.path("out"), code), InputError);
}

TEST_CASE("a mistake in a study is found before anyone drives") {
    const Scratch scratch;
    const std::array<std::pair<const char*, const char*>, 5> mistakes{{
        {"title = 'Empty'", "[[trial]]"},
        {"trial = [{ scenario = 'lost.toml' }]", "there is no"},
        {"trial = [{ scenario = 'short.toml', set.hour = 7 }]", "Give one of 12, 23"},
        {"trial = [{ scenario = 'short.toml' }, { scenario = 'short.toml' }]",
         "already one called"},
        {"trial = [{ scenario = 'short.toml' }]\nquestion = [{ text = '?', scale = 10 }]",
         "2 to 9"},
    }};
    for (const auto& mistake : mistakes)
        CHECK(mentions(refusal_of<InputError>([&] { study_in(scratch, mistake.first); }),
                       mistake.second));
}

}  // namespace
}  // namespace malecon
