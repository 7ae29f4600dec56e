#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <utility>

#include "base/stopwatch.hpp"
#include "city/plan_faults.hpp"
#include "import/city_file/plan_records.hpp"
#include "import/endings.hpp"
#include "session/drive_file/old_maps.hpp"
#include "stage_parts.hpp"
#include "town/map_keys.hpp"
#include "town/town_file.hpp"

namespace malecon {
namespace {

City build(Stage::Parts& stage, CityPlan plan, bool may_be_recorded) {
    if (may_be_recorded) {
        BakedPvs baked = std::exchange(plan.baked, {});
        std::vector<std::string> warnings = std::exchange(plan.warnings, {});  // they name files
        stage.plan = encode(plan);
        plan.baked = std::move(baked);
        plan.warnings = std::move(warnings);
    }
    return build_city(std::move(plan));
}

void take_up(Stage::Parts& stage, ScenarioFile file) {
    stage.title = file.title();
    stage.levels = file.condition();
    stage.sounds = file.sounds();
    stage.scenario_file = std::move(file);
}

CityPlan read_scenarios_plan(Stage::Parts& stage, const Source& source) {
    take_up(stage, ScenarioFile::read(source.name, source.levels));
    const auto [city, loading] = stage.scenario_file->city();
    CityPlan plan = load_city(city, combined(loading, source.loading),
                              source.style.empty() ? stage.scenario_file->style() : source.style);
    stage.scenario_file->prepare(plan);
    return plan;
}

CityPlan read_recordings_plan(Stage::Parts& stage, const Source& source) {
    const Recording& recording = stage.recording.emplace(source.name);
    const Recording::Header& header = recording.header();
    stage.scenario_file = header.scenario;
    stage.title = header.title;
    stage.levels = header.levels;
    stage.hazards = header.hazards;
    if (header.old_map) return load_old_map(recording, source.map, stage.map_differs);
    CityPlan plan = recording.plan();
    if (!source.map.empty())
        plan.warnings.push_back(
            fmt::format("{} holds its own city, so {} is not read.", source.name, source.map));
    return plan;
}

/// The driver's path plays whatever has become of the map or of the rules for scenarios.
void fit_recording(Stage::Parts& stage, City& city, const Source& source) {
    if (stage.map_differs) check_roads_lie_under(*stage.recording, city);
    retime_signals(city, stage.recording->header().signals);
    try {
        if (stage.scenario_file) stage.scenario = stage.scenario_file->scenario(city);
    } catch (const InputError& error) {
        city.warnings.push_back(fmt::format(
            "The scenario in {} no longer fits its city, so a simulation leaves it out. {}",
            source.name, error.what()));
    }
}

}  // namespace

Source Source::named(std::string name) {
    Kind kind = Kind::city;
    if (has_ending(name, ".toml")) kind = Kind::scenario;
    if (has_ending(name, ".drive")) kind = Kind::recording;
    return {kind, std::move(name)};
}

std::vector<std::filesystem::path> Source::files() const {
    std::pair<std::string, LoadOptions> city{name, loading};
    if (kind == Kind::scenario) city = ScenarioFile::read(name, levels).city();
    if (kind == Kind::recording) {
        const Recording recording(name);
        city = recording.header().old_map ? find_old_map(recording, map) : decltype(city){map, {}};
    }
    std::vector<std::filesystem::path> files = files_of_city(city.first, city.second);
    if (kind != Kind::city) files.emplace_back(name);
    if (kind == Kind::scenario) {
        std::ranges::copy(loading.terrain, std::back_inserter(files));
        for (const auto& [word, sound] : ScenarioFile::read(name, levels).sounds())
            files.push_back(sound);
    }
    for (const std::string& file :
         {style, kind == Kind::scenario ? ScenarioFile::read(name, levels).style() : ""})
        if (std::error_code unheeded; std::filesystem::exists(file, unheeded))
            files.emplace_back(file);
    return files;
}

Stage::Stage(const Source& source, const std::function<void()>& on_read) {
    const Stopwatch stopwatch;
    Parts stage;
    CityPlan plan;
    switch (source.kind) {
        case Source::Kind::city: plan = load_city(source.name, source.loading, source.style); break;
        case Source::Kind::scenario: plan = read_scenarios_plan(stage, source); break;
        case Source::Kind::recording: plan = read_recordings_plan(stage, source); break;
    }
    if (on_read) on_read();
    City city = build(stage, std::move(plan), source.may_be_recorded);
    if (source.kind == Source::Kind::scenario) {
        stage.scenario = stage.scenario_file->scenario(city);
        stage.hazards = stage.scenario->hazards();
        std::ranges::copy(stage.scenario->warnings, std::back_inserter(city.warnings));
    }
    if (source.kind == Source::Kind::recording) fit_recording(stage, city, source);
    map_.emplace(std::make_shared<const City>(std::move(city)));
    stage.opening_seconds = stopwatch.seconds();
    parts_ = std::make_shared<const Parts>(std::move(stage));
}

Stage::Stage(CityPlan plan) {
    Parts stage;
    map_.emplace(std::make_shared<const City>(build(stage, checked(std::move(plan)), true)));
    parts_ = std::make_shared<const Parts>(std::move(stage));
}

SessionOptions Stage::options(SessionOptions base) const {
    base.settings.cars = default_fleet_size(city());
    if (const std::optional<Recording>& recording = parts_->recording) {
        base.settings = recording->segment_with(1).ticks.front().settings;
        base.seed = recording->header().seed;
        base.seat.lens.range = recording->header().range;
        base.warmup = recording->header().warmup;
        base.hour = recording->header().hour;
        base.has_detection_task = recording->header().has_detection_task;
        base.labels = recording->header().labels;
    } else if (const std::optional<Scenario>& scenario = parts_->scenario) {
        base.settings = scenario->settings;
        base.seed = scenario->seed;
        base.hour = scenario->hour.value_or(base.hour);
        base.seat.is_in_cockpit = scenario->is_in_cockpit.value_or(base.seat.is_in_cockpit);
        base.seat.has_mirrors = scenario->has_mirrors.value_or(base.seat.has_mirrors);
        base.car = scenario->car.value_or(base.car);
        base.roads = scenario->roads.value_or(base.roads);
        base.seat.lens.range = scenario->range.value_or(base.seat.lens.range);
        base.autopilot = scenario->has_autopilot;
        base.has_detection_task = scenario->has_detection_task;
    }
    return base;
}

const std::optional<Text>& Stage::title() const { return parts_->title; }
bool Stage::is_recording() const { return parts_->recording.has_value(); }
std::span<const std::string> Stage::warnings() const { return city().warnings; }

Stage Stage::city_alone() const {
    Parts parts;
    parts.plan = parts_->plan;
    Stage alone = *this;
    alone.parts_ = std::make_shared<const Parts>(std::move(parts));
    return alone;
}

Stage Stage::playing(const ScenarioFile& scenario) const {
    Parts parts;
    take_up(parts, scenario);
    parts.hazards = parts.scenario.emplace(scenario.scenario(city())).hazards();
    Stage played = *this;
    played.parts_ = std::make_shared<const Parts>(std::move(parts));
    return played;
}

Stage Stage::replaying(const std::filesystem::path& recording) const {
    Parts parts;
    parts.title = parts_->title;
    parts.scenario = parts_->scenario;
    parts.hazards = parts_->hazards;
    parts.recording.emplace(recording);
    Stage replayed = *this;
    replayed.parts_ = std::make_shared<const Parts>(std::move(parts));
    return replayed;
}

Recording::Header header_for(const Stage& stage, const SessionOptions& options) {
    const Stage::Parts& parts = stage.parts();
    if (parts.plan.empty())
        throw InputError(
            fmt::format("{} was opened without may_be_recorded, so no drive in it can be recorded.",
                        stage.city().name));
    Recording::Header header;
    header.city_name = std::filesystem::path(stage.city().name).filename();
    header.plan_format = city_format;
    header.plan = parts.plan;
    header.signals = signals_of(stage.city());
    header.seed = options.seed;
    header.range = options.seat.lens.range;
    header.warmup = options.warmup;
    header.hour = options.hour;
    header.title = parts.title;
    header.hazards = parts.hazards;
    header.levels = parts.levels;
    header.labels = options.labels;
    header.has_detection_task = options.has_detection_task;
    if (parts.scenario) header.scenario = parts.scenario_file->without_paths();
    return header;
}

}  // namespace malecon
