// The window's loop: input, as many ticks as time has passed for, and a picture.
#include "drive.hpp"
#include "commands.hpp"
#include "input/keyboard.hpp"
#include "panels/gui.hpp"
#include "panels/panels.hpp"
#include "render/renderer.hpp"
#include "window.hpp"

namespace malecon {
namespace {

constexpr double longest_frame = 0.25;  // seconds; past this, the simulation slows down instead

class DriveLoop {
public:
    DriveLoop(const City& city, const Options& options, Window& window)
        : window_(window),
          gui_(window),
          renderer_(city),
          drive_(city, options),
          panels_(!options.tour) {
        if (options.seconds) last_tick_ = ticks_in(*options.seconds);
        if (options.xray) xray_.mode = Xray::Mode::above;
    }

    Report run() {
        drive_.warm_up();
        draw(1);          // the first picture makes many meshes, and is not timed
        double owed = 0;  // ticks
        while (!is_over()) {
            const Stopwatch stopwatch;
            handle_events();
            drive_.freeze(xray_.mode == Xray::Mode::flying);
            if (drive_.is_paused()) owed = drive_.take_step() ? 1 : 0;
            while (owed >= 1 && !is_over()) {
                drive_.tick(keyboard_.take_controls());
                --owed;
            }
            triangles_.add(static_cast<double>(
                draw(drive_.is_paused() ? 1 : static_cast<float>(std::min(owed, 1.0)))));
            const double seconds = stopwatch.seconds();
            frame_ms_.add(seconds * 1000);
            panels_.record(drive_, seconds);
            last_seconds_ = static_cast<float>(std::min(seconds, longest_frame));
            owed += last_seconds_ * ticks_per_second;
        }
        Report report = drive_.finish();
        report.add("frame_ms/mean", "Frame, mean (ms)", frame_ms_.mean());
        report.add("frame_ms/p99", "Frame, 99th percentile (ms)", frame_ms_.percentile(0.99));
        report.add("mean_triangles", "Triangles, mean", triangles_.mean());
        return report;
    }

private:
    bool is_over() const { return quitting_ || drive_.run().ticks_measured() >= last_tick_; }

    void handle_events() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) quitting_ = true;
            if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
                drive_.resize({event.window.data1, event.window.data2});
            if (gui_.takes(event)) continue;
            if (const std::optional<Action> action = keyboard_.handle(event)) perform(*action);
        }
    }

    void perform(Action action) {
        switch (action) {
            case Action::flip_algorithm: return drive_.flip_algorithm();
            case Action::change_camera: return drive_.change_camera();
            case Action::return_to_road: return drive_.return_to_road();
            case Action::next_xray: return xray_.next_mode();
            case Action::pause: return drive_.toggle_pause();
            case Action::step: return drive_.step();
            case Action::toggle_help: return panels_.toggle_help();
            case Action::toggle_panels: return panels_.toggle();
            case Action::quit: quitting_ = true;
        }
    }

    /// The moment a `share` of the way from the tick before the last to the last.
    std::size_t draw(float share) {
        const Picture picture = drive_.picture(share);
        const Viewport whole{.size = window_.size()};
        std::size_t triangles = 0;
        if (xray_.mode == Xray::Mode::flying) xray_.camera.fly(keyboard_.flight(), last_seconds_);
        if (xray_.is_on())
            triangles = renderer_.draw(xray_.look_at(drive_.city(), drive_.run().simulation(),
                                                     drive_.frame(), whole.size, last_seconds_),
                                       whole);
        triangles += renderer_.draw(picture, xray_.is_on() ? inset_in(whole.size) : whole);
        renderer_.prepare_around(picture.view);
        gui_.interact([&] { panels_.show(drive_, xray_); });
        window_.set_title(title_of(drive_));
        window_.show_picture();
        return triangles;
    }

    Window& window_;
    Gui gui_;
    Renderer renderer_;
    Drive drive_;
    Panels panels_;
    Xray xray_;
    Keyboard keyboard_;
    float last_seconds_ = 0;
    Tick last_tick_ = ~Tick{0};
    bool quitting_ = false;
    Samples frame_ms_;
    Samples triangles_;
};

}  // namespace

Report drive(const Options& options) {
    const City city = open_city(options);
    Window window = Window::on_screen(options.size);
    if (!options.tour && !Window::has_display())
        throw std::runtime_error(
            "there is no display to open the window on. Use run or shot, which need none.");
    if (!options.tour || !options.seconds) window.keep_to_refresh_rate();
    return DriveLoop(city, options, window).run();
}

}  // namespace malecon
