// What the command line asks for.
#pragma once

#include <malecon/engine/settings.hpp>
#include <malecon/engine/tour.hpp>
#include <malecon/import/load.hpp>

#include <filesystem>
#include <variant>

#include "render/picture.hpp"
#include "report.hpp"
#include "scenario/scenario_file.hpp"

namespace malecon {

constexpr double default_seconds = 10;  // for a run that no window shows

class Results;

struct Options {
    Report (*command)(const Options&) = nullptr;
    void (*suite)(const Options&, Results&) = nullptr;
    std::string city = "bahia";
    LoadOptions loading;
    std::vector<std::string> arguments;  // the command, and then as they were given

    std::filesystem::path scenario_path;
    std::optional<ScenarioFile> scenario_file;  // these two, once that has been opened
    std::optional<Scenario> scenario;
    std::filesystem::path recording;  // to replay
    std::optional<Algorithm> replay_algorithm;
    std::optional<Culling> replay_culling;
    double pace = 1;  // of a replay
    bool headless = false;

    Settings settings;                  // but for its number of cars
    std::optional<std::uint32_t> cars;  // by default, to suit the city
    std::uint64_t seed = 1;

    std::optional<TourKind> tour;
    std::optional<LanePlace> tour_start;  // by default, by chance
    std::optional<double> warmup;         // seconds
    std::optional<double> seconds;
    float range = View().range;
    glm::ivec2 size{1280, 720};
    std::optional<int> fps;  // by default, the display's
    float detail = 0;        // pixels
    bool xray = false;
    bool autopilot = false;
    std::filesystem::path models;  // empty for our own
    // Where these are not given, the window has its preferences.
    std::optional<Quality> quality;
    std::optional<float> hour;
    std::optional<bool> mirrors;
    std::optional<bool> cockpit;

    std::filesystem::path output;
    std::filesystem::path trace;
    std::filesystem::path record;
    std::filesystem::path log;
    bool json = false;

    /// For a drive that is not the one that they were meant for.
    void forget_files() { trace = record = log = ""; }
    /// The field, aspect and range of the driver's view.
    View lens() const {
        return {.aspect = static_cast<float>(size.x) / static_cast<float>(size.y), .range = range};
    }
};

/// `options` as the arguments change them, or else the exit status after help or a complaint has
/// been printed.
std::variant<Options, int> parse_command_line(std::vector<std::string> arguments,
                                              Options options = {});

}  // namespace malecon
