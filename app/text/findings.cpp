#include "findings.hpp"

#include <fmt/format.h>
#include <malecon/os/os.hpp>

#include "measure_lines.hpp"
#include "scenario/setting_names.hpp"
#include "sim/simulation.hpp"

namespace malecon {
namespace {

/// The summary of the driver's measures.
Report findings_of(const DriveResults& results) {
    Report report;
    const auto add = [&](const std::string& prefix, const Report& lines) {
        for (const auto& [key, label, value] : lines.lines())
            if (key != "arrived" || results.has_arrived) report.add(prefix + key, label, value);
    };
    add("summary/", measures_of(results));
    std::vector<std::string> never_seen;
    std::size_t seen = 0;
    for (const Reaction& reaction : results.assessment.reactions) {
        if (!reaction.seen) {
            never_seen.push_back(reaction.name);
            continue;
        }
        const std::string prefix = fmt::format("summary/hazards/{}/", seen++);
        add(prefix, measures_of(reaction));
        for (const HazardSeen& hazard : results.summary.hazards)
            if (hazard.seen == reaction.seen && hazard.name == reaction.name)
                report.add(prefix + "reaction_time_s",
                           say("  any braking within 10 s (s)", "  alguna frenada en 10 s (s)"),
                           figure(hazard.reaction_time()));
    }
    if (!results.title) return report;
    if (seen == 0)
        report.add("summary/hazards", say("Hazards seen", "Peligros vistos"),
                   std::vector<std::string>());
    report.add("summary/hazards_never_seen", say("Hazards never seen", "Peligros nunca vistos"),
               never_seen);
    return report;
}

}  // namespace

std::vector<std::string> notices_of(const ReplayStatus& replay) {
    std::vector<std::string> notices;
    const auto notice = [&](Words words, Tick when = 0) {
        notices.push_back(fmt::format(fmt::runtime(say(words)), to_seconds(when)));
    };
    if (!replay.is_whole)
        notice({"The recording is cut off or damaged after {:.1f} s.",
                "La grabación está cortada o dañada a partir de {:.1f} s."},
               replay.length);
    if (replay.map_differs)
        notice({"The map is not quite the one that was recorded. The driver's path is as it was.",
                "El mapa no es del todo el que se grabó. El recorrido del conductor es el mismo."});
    if (replay.is_simulated)
        notice({"The traffic is simulated again around the recorded driver.",
                "El tráfico se simula otra vez alrededor del conductor grabado."});
    if (replay.strayed_at)
        notice({"From {:.1f} s on, this version's traffic differs from that recorded. The driver's "
                "path is as it was.",
                "Desde {:.1f} s, el tráfico de esta versión difiere del grabado. El recorrido del "
                "conductor es el mismo."},
               *replay.strayed_at);
    return notices;
}

Report finish_and_report(Session& session) {
    session.finish();
    const SessionFigures figures = session.figures();
    Report report;
    report.add("algorithm", "Algorithm", name_in(algorithm_names, session.settings().algorithm));
    report.add("ticks", "Ticks measured", std::uint64_t{figures.ticks});
    report.add("cars", "Cars", session.frame().awake + session.frame().asleep);
    report.add("startup_s", "To the first tick (s)", figures.startup_seconds);
    report.add("step_ms/mean", "Tick, mean (ms)", figures.step_ms_mean);
    report.add("step_ms/p99", "Tick, 99th percentile (ms)", figures.step_ms_p99);
    report.add("step_ms/max", "Tick, longest (ms)", figures.step_ms_max);
    report.add("pvs_wait_ms", "Wait for the PVS, in all (ms)", figures.pvs_wait_ms);
    report.add("mean_awake", "Cars awake, mean", figures.mean_awake);
    report.add("mean_drawn", "Cars drawn, mean", figures.mean_drawn);
    report.add("mean_people_drawn", "People drawn, mean", figures.mean_people_drawn);
    report.add("people_hit", "People hit", figures.people_hit);
    report.add("mean_objects", "Objects drawn, mean", figures.mean_objects);
    report.add("relocations", "Relocations", figures.relocations);
    report.add("buildings_hidden", "Share of buildings hidden", figures.buildings_hidden);
    report.add("longest_wait_s", "Longest standstill (s)",
               double{to_seconds(figures.longest_wait)});
    report.add("peak_mb", "Peak memory (MB)", os::peak_megabytes());
    report.add("state_hash", "State hash", fmt::format("{:016x}", session.state_hash()));
    if (session.is_measuring()) report.add(findings_of(DriveResults::of(session)));
    if (const std::optional<ReplayStatus> replay = session.replay_status()) {
        print_warnings(notices_of(*replay));
        report.add("simulated", "Traffic simulated again", replay->is_simulated);
        report.add("as_recorded", "Traffic as recorded",
                   !replay->is_altered && !replay->strayed_at);
    }
    return report;
}

void warn(std::string_view warning) { fmt::print(stderr, "malecon: warning: {}\n", warning); }

void print_warnings(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) warn(warning);
}

void warn_of_crowding(const Session& session) {
    if (session.simulation() == nullptr) return;
    if (const std::optional<std::string> crowding = session.simulation()->crowding())
        warn(*crowding);
}

}  // namespace malecon
