#include "opening.hpp"

#include "render/window.hpp"
#include "session/stage_parts.hpp"
#include "text/findings.hpp"

namespace malecon {

std::filesystem::path shipped_scenarios() { return data_file("assets/scenarios"); }

Stage open_stage(const Request& request) {
    Stage stage(request.source);
    print_warnings(stage.warnings());
    if (request.overrides.least_size > 0 &&
        request.overrides.on(stage).settings.culling != Culling::grid)
        throw UsageError("--detail needs --culling grid.");
    return stage;
}

SessionOptions unattended_options(const Stage& stage, const Request& request) {
    SessionOptions options = request.overrides.on(stage);
    const std::optional<Scenario>& scenario = stage.parts().scenario;
    const bool needs_a_driver = scenario && std::ranges::any_of(scenario->cues, [](const Cue& cue) {
                                    return cue.take_over.has_value();
                                });
    if (needs_a_driver && !options.simulated && !options.tour) options.simulated.emplace();
    if (options.simulated) return options;
    if (stage.title() && !options.tour) options.autopilot = true;
    if (!options.autopilot) options.tour = options.tour.value_or(TourKind::glide);
    options.measures = options.measures || options.autopilot;
    return options;
}

bool goes_on(const Session& session, const Request& request) {
    constexpr double default_seconds = 10;
    if (session.is_over()) return false;
    if (!request.seconds && request.source.kind != Source::Kind::city) return true;
    return session.frame().tick <
           session.options().warmup + ticks_in(request.seconds.value_or(default_seconds));
}

}  // namespace malecon
