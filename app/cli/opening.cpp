#include "opening.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "text/findings.hpp"

namespace malecon {

void check_outputs(const Request& request) {
    const auto canonical = [](const std::filesystem::path& path) {
        std::error_code unheeded;
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unheeded),
                                                 unheeded);
    };
    const auto& [trace, recording, log] = request.overrides.files;
    const std::array outputs{std::pair{"-o", request.output}, std::pair{"--trace", trace},
                             std::pair{"--record", recording}, std::pair{"--log", log}};
    const bool is_baked_again = request.command == bake && request.source.name.ends_with(".city");
    std::vector<std::filesystem::path> used;
    if (!is_baked_again) used = request.source.files();
    for (const auto& [flag, path] : outputs) {
        if (!canonical(path).empty() && std::ranges::count(used, canonical(path), canonical) > 0)
            throw UsageError(fmt::format("{} is in use for something else. Give {} another path.",
                                         path.string(), flag));
        used.push_back(path);
    }
}

Stage open_stage(const Request& request) {
    Stage stage(request.source);
    print_warnings(stage.warnings());
    if (request.overrides.least_size > 0 &&
        request.overrides.over(stage.options()).settings.culling != Culling::grid)
        throw UsageError("--detail needs --culling grid.");
    return stage;
}

SessionOptions unattended_options(const Stage& stage, const Request& request) {
    SessionOptions options = request.overrides.over(stage.options());
    if (stage.title() && !options.tour) options.autopilot = true;
    if (!options.autopilot) options.tour = options.tour.value_or(TourKind::glide);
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
