#include <fmt/format.h>

#include "commands.hpp"
#include "desktop/sound/speaker.hpp"
#include "opening.hpp"
#include "session/stage_parts.hpp"
#include "study/rehearsal.hpp"
#include "study/study.hpp"
#include "text/measure_lines.hpp"

namespace malecon {
namespace {

/// Each condition of a scenario, or each drive of a study, by name.
std::vector<std::pair<std::string, Source>> drives_to_check(const Source& given) {
    constexpr std::size_t most_conditions = 64;
    std::vector<std::pair<std::string, Source>> drives;
    if (is_a_study(given.name)) {
        if (!given.levels.empty())
            throw UsageError("--set is for a scenario. A study sets its own.");
        const Study design = Study::read(given.name, shipped_scenarios());
        if (design.practice) drives.emplace_back(design.practice->name, design.practice->source);
        for (const Trial& trial : design.trials) drives.emplace_back(trial.name, trial.source);
        return drives;
    }
    for (const Levels& levels :
         ScenarioFile::read(given.name, given.levels).conditions(most_conditions)) {
        auto& [name, source] = drives.emplace_back(std::filesystem::path(given.name).stem(), given);
        source.levels = levels;
        for (const auto& [parameter, level] : levels)
            name += fmt::format(" {}={}", parameter, level);
    }
    return drives;
}

}  // namespace

Report check(const Request& request) {
    Report report;
    std::vector<std::string> faults;
    std::size_t count = 0;
    for (const auto& [name, source] : drives_to_check(request.source)) {
        const Stage stage(source);
        for (const auto& [word, path] : stage.parts().sounds) read_clip(path);
        for (const float share : {0.75f, 1.0f, 1.25f}) {
            const float pace =
                share * request.simulated.pace.value_or(stage.parts().scenario->pace);
            const Rehearsal rehearsal = rehearse(stage, pace);
            const std::string drive =
                fmt::format("{} at {:.0f} km/h", name, pace / kilometres_per_hour);
            const std::string key = fmt::format("drives/{}/", count++);
            report.add(key + "name", "Drive", drive);
            for (std::size_t i = 0; const Reaction& reaction : rehearsal.assessment.reactions) {
                report.add(fmt::format("{}hazards/{}/name", key, i), "  hazard", reaction.name);
                report.add(fmt::format("{}hazards/{}/arrival_s", key, i++),
                           "  seen before arrival (s)", figure(reaction.first_sight.arrival));
            }
            for (const std::string& fault : rehearsal.faults)
                faults.push_back(fmt::format("{}: {}", drive, fault));
        }
    }
    report.add("faults", "Faults", faults);
    report.exit_status = faults.empty() ? 0 : 1;
    return report;
}

}  // namespace malecon
