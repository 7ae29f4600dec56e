#include "check_outputs.hpp"

#include <fmt/core.h>
#include <malecon/engine/error.hpp>

#include "commands.hpp"

namespace malecon {

void check_outputs(const Options& options) {
    const auto canonical = [](const std::filesystem::path& path) {
        std::error_code unheeded;
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unheeded),
                                                 unheeded);
    };
    std::vector<std::filesystem::path> used{options.scenario_path, options.recording,
                                            options.loading.buildings};
    const bool is_baked_again = options.command == bake && options.city.ends_with(".city");
    if (!is_built_in_city(options.city) && !is_baked_again) used.emplace_back(options.city);
    for (const auto& [flag, path] : {std::pair{"-o", options.output},
                                     {"--trace", options.trace},
                                     {"--record", options.record},
                                     {"--log", options.log}}) {
        if (!canonical(path).empty() && std::ranges::count(used, canonical(path), canonical) > 0)
            throw InputError(fmt::format("{} is in use for something else. Give {} another path.",
                                         path.string(), flag));
        used.push_back(path);
    }
}

}  // namespace malecon
