#include "rehearsal.hpp"

#include <fmt/format.h>

#include "scenario/director.hpp"
#include "session/stage_parts.hpp"

namespace malecon {
namespace {

/// An actor's hazards are seen in the order of its actions.
void check_reveals(const Actor& actor, std::span<const Reaction> reactions,
                   std::vector<std::string>& faults) {
    constexpr float tolerance = 0.1f;  // seconds
    auto next = reactions.begin();
    for (const Actor::Action& action : actor.actions) {
        if (!action.is_hazard) continue;
        next = std::ranges::find(next, reactions.end(), actor.name, &Reaction::name);
        if (next == reactions.end()) return;
        const Reaction& reaction = *next++;
        const std::optional<float> arrival = reaction.first_sight.arrival;
        if (!action.reveal || !reaction.seen) continue;
        if (!arrival)
            faults.push_back(fmt::format(
                R"("{}" came into sight while the driver was not heading for its place.)",
                actor.name));
        else if (std::abs(*arrival - action.reveal->seconds) > tolerance)
            faults.push_back(fmt::format(
                R"("{}" came into sight {:.2f} s before the driver got there, and not {:.2f} s. {})",
                actor.name, *arrival, action.reveal->seconds,
                *arrival > action.reveal->seconds ? "Hide it better."
                                                  : "Start it nearer, sooner or faster."));
    }
}

}  // namespace

std::vector<std::string> faults_of_hazards(const Scenario& scenario,
                                           std::span<const Reaction> reactions) {
    std::vector<std::string> faults;
    for (const Reaction& reaction : reactions)
        if (!reaction.seen) faults.push_back(fmt::format(R"("{}" was never seen.)", reaction.name));
    for (const Actor& actor : scenario.actors) check_reveals(actor, reactions, faults);
    return faults;
}

Rehearsal rehearse(const Stage& stage, float pace) {
    const Scenario& scenario = *stage.parts().scenario;
    Session session(stage, stage.options({.seat = {.is_in_cockpit = true, .has_mirrors = true},
                                          .simulated = SimulatedDriver{.pace = pace}}));
    while (!session.is_over()) session.tick();

    Rehearsal rehearsal{session.assessment(), scenario.warnings};
    std::vector<std::string>& faults = rehearsal.faults;
    std::ranges::copy(faults_of_hazards(scenario, rehearsal.assessment.reactions),
                      std::back_inserter(faults));
    for (const Trigger* trigger : session.director()->awaited())
        faults.push_back(fmt::format(
            "The trigger at line {} never fired, nor did any that waits for it.", trigger->line));
    if (const glm::vec3 end = session.driver().car.pose.position;
        session.directions().has_arrived == false ||
        !session.director()->route().roads_left().empty())
        faults.push_back(
            fmt::format("The route was not driven to its end in {:.0f} s. The driver got to {{ x = "
                        "{:.0f}, y = {:.0f} }}.",
                        scenario.time_limit, end.x, end.y));
    return rehearsal;
}

}  // namespace malecon
