#include "option_rules.hpp"

#include <glm/trigonometric.hpp>

#include "commands.hpp"

namespace malecon {

void complete(Request& request, const IsGiven& is_given) {
    const auto has_any = [&](std::initializer_list<const char*> names) {
        return std::ranges::any_of(names, is_given);
    };
    Overrides& overrides = request.overrides;
    // These two were given in km/h and in degrees.
    if (request.simulated.pace) *request.simulated.pace *= kilometres_per_hour;
    if (request.screens.angle) request.screens.angle = glm::radians(*request.screens.angle);
    if (has_any({"--pace", "--reaction"})) overrides.simulated = request.simulated;
    if (request.screens.count > 1 || has_any({"--screen-width", "--screen-distance"}))
        overrides.screens = request.screens;
    if (request.screens.count > 1 && !has_any({"--size"})) request.picture.size = {1920, 360};
    const glm::vec2 size = request.picture.size;
    overrides.aspect = size.x / size.y;
    if (overrides.least_size) *overrides.least_size /= size.y;  // it was given in pixels
    if (request.command == shot || request.command == edit)
        request.source.kind = Source::named(request.source.name).kind;
    request.source.loading.has_parked_cars = request.has_parked_cars.value_or(
        request.source.kind == Source::Kind::city && request.command != bench);
    if (request.is_measurement() && request.command == drive && !is_given("--render-scale"))
        request.picture.scale = 1;
    request.source.may_be_recorded =
        !overrides.files.recording.empty() ||
        request.source.kind == Source::Kind::scenario;  // for its debrief
}

std::optional<Clash> clash_in(const Request& request, const IsGiven& is_given) {
    std::optional<Clash> first;
    const auto refuse_if = [&](bool is_wrong, std::initializer_list<const char*> names,
                               const char* why) {
        for (const char* name : names)
            if (!first && is_wrong && is_given(name)) first = {name, why};
    };
    const Overrides& overrides = request.overrides;
    const Source::Kind kind = request.source.kind;
    refuse_if((request.suite == bench_thesis || request.suite == bench_scale) &&
                  request.source.name != Source().name,
              {"CITY"}, "this suite has its own cities");
    refuse_if(request.suite != bench_engine, {"--maps", "--baseline"},
              "it is for the suite engine");
    refuse_if(overrides.tour && overrides.autopilot == true, {"--autopilot"},
              "it cannot go with --tour");
    refuse_if(overrides.simulated.has_value(), {"--tour"},
              "it cannot go with --pace or --reaction");
    refuse_if(!request.picture.xray, {"--layers", "--hover"}, "it needs --xray");
    if (request.command != shot) return first;
    refuse_if(kind != Source::Kind::scenario, {"--set"}, "it needs a scenario");
    refuse_if(kind != Source::Kind::city,
              {"--driving-side", "--bbox", "--buildings", "--parked-cars"},
              "this file has its own city");
    refuse_if(kind != Source::Kind::recording, {"--at", "--city", "--simulate", "--above"},
              "it needs a .drive file");
    refuse_if(
        kind == Source::Kind::recording,
        {"--seconds",       "--warmup",   "--tour",     "--autopilot", "--drivers",
         "--cars",          "--people",   "--seed",     "--cor",       "--relocation-interval",
         "--car-occlusion", "--tbv-home", "--pvs",      "--range",     "--detail",
         "--car",           "--roads",    "--terrain",  "--style",     "--infill",
         "--weather",       "--pace",     "--reaction", "--drt",       "--density"},
        "a recording has its own. Choose the moment with --at");
    return first;
}

}  // namespace malecon
