#include <stb_image_write.h>

#include "commands.hpp"
#include "measured_run.hpp"
#include "panels/gui.hpp"
#include "panels/overlays.hpp"
#include "panels/xray_panel.hpp"
#include "render/canvas.hpp"
#include "render/renderer.hpp"
#include "window.hpp"

namespace malecon {
namespace {

std::string png_of(const Canvas& canvas) {
    std::string png;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };
    stbi_flip_vertically_on_write(1);
    stbi_write_png_to_func(append, &png, canvas.size().x, canvas.size().y, 3,
                           canvas.pixels().data(), 0);
    return png;
}

}  // namespace

Report shot(const Options& options) {
    const City city = open_city(options);
    MeasuredRun measured(city, options);
    Options at_least_a_tick = options;
    at_least_a_tick.seconds =
        std::max<double>(options.seconds.value_or(default_seconds), tick_seconds);
    const Frame* last = nullptr;
    take_tour(measured, city, at_least_a_tick, [&](const Frame& each) { last = &each; });
    const Frame& frame = *last;

    const Window window = Window::offscreen();
    Renderer renderer(city);
    const Canvas canvas(options.size);
    Viewport viewport{.size = options.size};
    if (options.xray) {
        Xray xray;
        renderer.draw(xray.look_at(city, measured.simulation(), frame, options.size, 0), viewport);
        viewport = inset_in(options.size);
    }
    const std::size_t triangles =
        renderer.draw(Picture{frame.views.front(), frame.objects, frame.cars}, viewport);
    Gui(window).paint(canvas.size(), [&] {
        show_credit(city);
        if (options.xray) show_xray_legend();
    });

    OutputFile file(options.output);
    file.write(png_of(canvas));
    file.flush();

    Report report = measured.finish();
    report.add("objects_drawn", "Objects in the picture", frame.objects.size());
    report.add("cars_drawn", "Cars in the picture", frame.cars.size());
    report.add("triangles", "Triangles", triangles);
    return report;
}

}  // namespace malecon
