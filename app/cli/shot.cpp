#include <fmt/core.h>

#include "commands.hpp"
#include "desktop/drive.hpp"
#include "desktop/panels/gui.hpp"
#include "desktop/panels/hud.hpp"
#include "desktop/panels/xray_panel.hpp"
#include "opening.hpp"
#include "render/renderer.hpp"
#include "session/overrides.hpp"
#include "text/findings.hpp"

namespace malecon {
namespace {

void go_to_the_moment(Drive& drive, const Request& request) {
    Session& session = drive.session();
    if (const std::optional<ReplayStatus> replay = session.replay_status()) {
        drive.goal = request.at ? ticks_in(*request.at) : replay->length;
        if (drive.goal > replay->length)
            throw InputError(fmt::format("{} lasts only {:.2f} s. Give --at an earlier time.",
                                         request.source.name, to_seconds(replay->length)));
        return drive.seek(std::numeric_limits<double>::infinity());
    }
    drive.warm_up();
    while (goes_on(session, request)) drive.tick({});
}

}  // namespace

Report shot(const Request& request) {
    const PictureOptions& options = request.picture;
    const Stage stage = open_stage(request);
    const City& city = stage.city();
    const Window window = Window::offscreen();
    Renderer renderer(city, options.quality.value_or(quality_for_this_machine()), options.models,
                      options.horizon);

    Drive drive(stage, unattended_options(stage, request));
    warn_of_crowding(drive.session());
    go_to_the_moment(drive, request);

    Picture picture = drive.picture(1);
    picture.hour = drive.session().options().hour;
    std::optional<Blueprint> blueprint;
    if (options.xray) blueprint = Xray().look_at(drive.session(), options.size, 0);
    const Canvas canvas(options.size, {.has_depth = false});
    const float scale = options.scale.value_or(1);
    const std::size_t triangles =
        renderer.draw(picture, blueprint ? inset_in(options.size) : Viewport{.size = options.size},
                      blueprint ? &*blueprint : nullptr, {canvas.id(), options.size, scale});
    Gui(window).paint(options.size, [&] {
        show_credit(city);
        options.xray ? show_xray_legend() : show_mirror_frames(picture.views);
    });
    save_png(request.output, options.size);

    Report report = finish_and_report(drive.session());
    report.add("objects_drawn", "Objects in the picture", picture.objects.size());
    report.add("cars_drawn", "Cars in the picture", picture.cars.size());
    report.add("triangles", "Triangles", triangles);
    report.add("render_scale", "Render scale", in_hundredths(scale));
    return report;
}

}  // namespace malecon
