#include "test_drive.hpp"

#include <malecon/engine/error.hpp>

#include "desktop/panels/scenario_panel.hpp"
#include "desktop/panels/theme.hpp"

namespace malecon {
namespace {

/// The scenario's actors are there too, but it has no route.
Stage stage_of(const Workbench& bench, std::optional<glm::vec2> from) {
    const Site& site = bench.site;
    if (!site.stage()) throw InputError(say(site.problems().at(0).words));
    const std::optional<ScenarioFile> file = bench.project.scenario_file();
    const std::optional<LanePlace> lane =
        from ? nearest_lane(site.stage()->city(), {site.ground().under(*from)},
                            LaneKind::road_lane_with_traffic, widest_city)
             : std::nullopt;
    if (file && !site.played()) throw InputError(say(site.problems().at(0).words));
    if (!lane) return site.played().value_or(*site.stage());

    Value table = file ? bench.project.draft.document.at("scenario") : Value{{"format", 1}};
    for (const char* key : {"route", "destination", "camera"}) table.erase(key);
    const Pose start = site.stage()->city().network.pose_at(*lane);
    table["start"] = {
        {"place", Edits::place(start.position)},
        {"toward", Edits::place(glm::vec2(start.position) + 10.0f * start.forward())}};
    table["time_limit"] = form_at("/scenario")->key("time_limit")->most;
    return site.stage()->playing({file ? file->path : "", write_toml(table, "/scenario").text});
}

Drive drive_on(const Stage& stage, const Workbench& bench, const Preferences& preferences) {
    return {stage, stage.options({.seat = {.is_in_cockpit = preferences.cockpit,
                                           .has_mirrors = preferences.mirrors},
                                  .hour = bench.hour,
                                  .car = preferences.car})};
}

}  // namespace

TestDrive::TestDrive(const Workbench& bench, std::optional<glm::vec2> from,
                     const Preferences& preferences)
    : cab_(preferences, true),
      drive_(drive_on(stage_of(bench, from), bench, preferences)),
      sky_(bench.site.town().style.value_or(drive_.session().city().style).sky) {
    cab_.make_ready(drive_.session().stage());
    drive_.warm_up();
    frame_began_ = {};
}

bool TestDrive::show_frame(Renderer& renderer, Gui& gui, const Window& window) {
    Session& session = drive_.session();
    Seat seat = session.options().seat;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        gui.takes(event);
        const std::optional<Action> action = cab_.handle(event);
        if (event.type == SDL_QUIT) SDL_PushEvent(&event);  // for the editor, which asks first
        if (event.type == SDL_QUIT || action == Action::quit) return false;
        if (action == Action::change_camera) seat.is_in_cockpit = !seat.is_in_cockpit;
        if (action == Action::toggle_mirrors) seat.has_mirrors = !seat.has_mirrors;
        if (action == Action::toggle_autopilot) session.toggle_autopilot();
        if (action == Action::return_to_road) session.return_to_road();
        if (action == Action::pause) drive_.toggle_pause();
    }
    seat.lens.aspect = static_cast<float>(window.size().x) / static_cast<float>(window.size().y);
    session.change(seat);
    const float share =
        drive_.pass_time(std::exchange(frame_began_, {}).seconds(), [this] { cab_.tick(drive_); });
    if (drive_.is_paused()) cab_.rest();
    Target target{0, window.size(), governor_.scale()};
    target.covered = gui.interact([&] {
        show_drivers_view(drive_);
        write_any_text(say("Escape goes back to the editor", "Escape vuelve al editor"),
                       {margin(), margin() + em()});
    });
    Picture picture = drive_.picture(share);
    picture.sky = &sky_;
    renderer.draw(picture, {.size = target.size}, nullptr, target);
    renderer.prepare_around(picture.views.front());
    gui.draw();
    glFinish();
    governor_.record(frame_began_.seconds(), window.period());
    return !drive_.has_ended();
}

}  // namespace malecon
