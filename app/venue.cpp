#include "venue.hpp"

#include <fmt/core.h>
#include <malecon/engine/error.hpp>

#include "cli/check_outputs.hpp"
#include "cli/measured_run.hpp"

namespace malecon {
namespace {

/// A map that has been moved is looked for beside the recording.
std::string found_again(const std::filesystem::path& path, const std::filesystem::path& recording) {
    const std::filesystem::path beside = recording.parent_path() / path.filename();
    std::error_code unheeded;
    if (path.empty() || std::filesystem::exists(path, unheeded)) return path;
    if (std::filesystem::exists(beside, unheeded)) return beside;
    throw InputError(fmt::format(
        "{} was recorded with {}, which is not there. Put that beside it, or give --city.",
        recording.string(), path.string()));
}

void follow_header(const Recording::Header& header, Options& options) {
    options.loading.side = header.side;
    if (options.city.empty())
        options.city = is_built_in_city(header.city) ? header.city
                                                     : found_again(header.city, options.recording);
    if (!options.city.ends_with(".city")) {  // which is cropped already, and has its buildings
        options.loading.buildings = found_again(header.buildings, options.recording);
        if (const auto& box = header.box)
            options.loading.box = {(*box)[0], (*box)[1], (*box)[2], (*box)[3]};
    }
    options.seed = header.seed;
    options.range = header.range;
    options.warmup = static_cast<double>(header.warmup) / ticks_per_second;
    options.hour = options.hour.value_or(header.hour);
    if (!header.scenario_text.empty())
        options.scenario_file = {header.scenario_path, header.scenario_text};
}

/// The command line has the last word.
Options following(const Scenario& scenario, Options options) {
    options.settings = scenario.settings;
    options.cars = scenario.settings.cars;
    options.seed = scenario.seed;
    options.hour = scenario.hour;
    options.cockpit = scenario.is_in_cockpit;
    options.mirrors = scenario.has_mirrors;
    options.autopilot = scenario.has_autopilot;
    if (options.arguments.empty()) return options;
    Options given = std::get<Options>(parse_command_line(options.arguments, options));
    // These may have been forgotten since.
    std::tie(given.trace, given.record, given.log) =
        std::tie(options.trace, options.record, options.log);
    if (given.detail > 0 && given.settings.culling != Culling::grid)
        throw InputError("--detail needs --culling grid.");
    return given;
}

}  // namespace

Venue open_venue(Options options, const std::function<void()>& on_read) {
    std::unique_ptr<Recording> recording;
    if (!options.recording.empty()) {
        recording = std::make_unique<Recording>(read_recording(options.recording));
        follow_header(recording->header, options);
    } else if (!options.scenario_path.empty()) {
        options.scenario_file = ScenarioFile::read(options.scenario_path);
        std::tie(options.city, options.loading) = options.scenario_file->city();
    }

    check_outputs(options);  // now that its map is known
    CityPlan plan = load_plan(options.city, options.loading);
    on_read();
    if (recording && hash_of(plan) != recording->header.city_hash)
        throw InputError(fmt::format(
            "{} was recorded in another city than {}. Give --city the map as it was then: {}.",
            options.recording.string(), options.city, recording->header.city));
    if (options.scenario_file) options.scenario_file->weigh_junctions(plan);
    auto city = std::make_unique<City>(build_city(std::move(plan)));
    print_warnings(*city);

    if (options.scenario_file) {
        options.scenario = options.scenario_file->scenario(*city);
        if (!recording) options = following(*options.scenario, options);
        options.scenario->seed = options.seed;
    }
    return {std::move(options), std::move(city), std::move(recording)};
}

City open_city(const Options& options) {
    City city = build_city(load_plan(options.city, options.loading));
    print_warnings(city);
    return city;
}

void print_warnings(const City& city) {
    for (const std::string& warning : city.warnings)
        fmt::print(stderr, "malecon: warning: {}\n", warning);
}

Recording::Header header_for(const City& city, const Options& options) {
    const auto anywhere = [](const std::filesystem::path& path) {
        return path.empty() ? std::string()
                            : std::filesystem::absolute(path).lexically_normal().string();
    };
    const std::optional<GeoBox>& box = options.loading.box;
    const ScenarioFile file = options.scenario_file.value_or(ScenarioFile());
    return {is_built_in_city(options.city) ? options.city : anywhere(options.city),
            options.loading.side,
            box ? std::optional(std::array{box->west, box->south, box->east, box->north})
                : std::nullopt,
            anywhere(options.loading.buildings),
            city.hash,
            options.seed,
            options.range,
            ticks_in(options.warmup.value_or(0)),
            options.hour.value_or(default_hour),
            file.path.filename().string(),
            file.text};
}

}  // namespace malecon
