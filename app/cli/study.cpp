#include "commands.hpp"
#include "desktop/lab/lab.hpp"
#include "opening.hpp"
#include "stored_preferences.hpp"

namespace malecon {
namespace {

Report report_of(const Participant* participant) {
    Report report;
    if (participant == nullptr) return report;
    std::vector<std::string> order;
    for (const Trial* trial : participant->order()) order.push_back(trial->name);
    report.add("participant", "Participant", participant->code());
    report.add("number", "Number", participant->number());
    report.add("order", "Order", order);
    report.add("finished", "All trials driven", !participant->next(false));
    report.add("folder", "Folder", participant->folder().string());
    return report;
}

void simulate(const Participant& participant, Overrides overrides) {
    overrides.simulated = overrides.simulated.value_or(SimulatedDriver());
    while (const std::optional<Participant::Step> step = participant.next(false)) {
        const Stage stage(step->trial->source);
        print_warnings(stage.warnings());
        Session session(stage, participant.options_for(*step, stage, overrides));
        while (!session.is_over()) session.tick();
        session.finish();
    }
}

}  // namespace

Report study(const Request& request) {
    const Study design = Study::read(request.source.name, shipped_scenarios());
    if (request.is_headless) {
        const Participant participant(design, request.output, *request.participant);
        simulate(participant, request.overrides);
        return report_of(&participant);
    }

    Window window = Window::on_screen(request.picture.size);
    if (!Window::has_display())
        throw std::runtime_error("there is no display to open the window on. Add --headless.");
    request.window.fps ? window.keep_to(*request.window.fps) : window.keep_to_refresh_rate();
    const Preferences preferences = stored_preferences().value_or(Preferences());
    Lab lab({design, request.output, request.overrides, request.picture}, preferences, window);
    if (request.participant) lab.admit(*request.participant);
    while (!lab.is_over()) lab.show_frame();
    return report_of(lab.participant());
}

}  // namespace malecon
