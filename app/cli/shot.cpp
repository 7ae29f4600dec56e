#include "commands.hpp"
#include "drive.hpp"
#include "panels/gui.hpp"
#include "panels/hud.hpp"
#include "panels/xray_panel.hpp"
#include "render/renderer.hpp"
#include "venue.hpp"

namespace malecon {

Report shot(const Options& options) {
    const City city = open_city(options);
    const Window window = Window::offscreen();
    Renderer renderer(city, options.quality.value_or(quality_for_this_machine()), options.models);

    Options guided = options;
    if (!options.autopilot) guided.tour = options.tour.value_or(TourKind::glide);
    Drive drive(city, guided);
    drive.warm_up();
    while (drive.run().ticks_measured() < ticks_in(options.seconds.value_or(default_seconds)))
        drive.tick({});

    Picture picture = drive.picture(1);
    picture.hour = options.hour.value_or(default_hour);
    std::optional<Blueprint> blueprint;
    if (options.xray)
        blueprint = Xray().look_at(city, drive.run().simulation(), drive.frame(), options.size, 0);
    const Canvas canvas(options.size);
    const std::size_t triangles =
        renderer.draw(picture, blueprint ? inset_in(options.size) : Viewport{.size = options.size},
                      blueprint ? &*blueprint : nullptr, canvas.id(), options.size);
    Gui(window).paint(options.size, [&] {
        show_credit(city);
        options.xray ? show_xray_legend() : show_mirror_frames(picture.views);
    });
    save_png(options.output, options.size);

    Report report = drive.finish();
    report.add("objects_drawn", "Objects in the picture", picture.objects.size());
    report.add("cars_drawn", "Cars in the picture", picture.cars.size());
    report.add("triangles", "Triangles", triangles);
    return report;
}

}  // namespace malecon
