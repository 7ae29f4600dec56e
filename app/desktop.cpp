#include "desktop.hpp"

#include <fmt/chrono.h>

#include "cli/commands.hpp"

namespace malecon {
namespace {

constexpr double longest_frame = 0.25;  // seconds; past this, the simulation slows down instead

}  // namespace

Desktop::Desktop(std::unique_ptr<City> city, const Options& options, Preferences& preferences,
                 Window& window)
    : options_(options),
      preferences_(preferences),
      window_(window),
      gui_(window),
      panels_(!options.tour) {
    if (options.xray) xray_.mode = Xray::Mode::above;
    if (!options.tour) speaker_.emplace();
    open(std::move(city));
}

void Desktop::open(std::unique_ptr<City> city) {
    auto renderer = std::make_unique<Renderer>(
        *city, preferences_.quality.value_or(quality_for_this_machine()), options_.models);
    auto drive = std::make_unique<Drive>(*city, options_);
    comparison_.reset();
    drive_ = std::move(drive);
    renderer_ = std::move(renderer);
    city_ = std::move(city);
    xray_.camera = {};
    follow_preferences();
    drive_->warm_up();
    draw(1);  // the first picture makes many meshes, and is not timed
}

void Desktop::show_frame() {
    finish_loading();
    if (request_) grant(*std::exchange(request_, std::nullopt));
    const Stopwatch stopwatch;
    handle_events();
    follow_preferences();
    if (shown().is_paused()) {
        owed_ = shown().take_step() ? 1 : 0;
        if (speaker_) speaker_->hear({});
    }
    while (owed_ >= 1 && !is_over()) {
        tick();
        --owed_;
    }
    triangles_.add(static_cast<double>(
        draw(shown().is_paused() ? 1 : static_cast<float>(std::min(owed_, 1.0)))));

    const double seconds = stopwatch.seconds();
    frame_ms_.add(seconds * 1000);
    panels_.record(shown(), seconds);
    if (is_comparing()) comparison_->record(seconds);
    last_seconds_ = static_cast<float>(std::min(seconds, longest_frame));
    owed_ += last_seconds_ * ticks_per_second;
}

bool Desktop::is_over() const {
    return is_quitting_ ||
           (options_.seconds && drive_->run().ticks_measured() >= ticks_in(*options_.seconds));
}

Report Desktop::finish() {
    Report report = drive_->finish();
    report.add("frame_ms/mean", "Frame, mean (ms)", frame_ms_.mean());
    report.add("frame_ms/p99", "Frame, 99th percentile (ms)", frame_ms_.percentile(0.99));
    report.add("frame_ms/max", "Frame, longest (ms)", frame_ms_.percentile(1));
    report.add("mean_triangles", "Triangles, mean", triangles_.mean());
    return report;
}

void Desktop::handle_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) is_quitting_ = true;
        if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, decltype(&SDL_free)> path(event.drop.file, SDL_free);
            if (!loader_) loader_.emplace(path.get());
        }
        if (gui_.takes(event)) continue;
        for (const std::optional<Action> action :
             {keyboard_.handle(event), joysticks_.handle(event)})
            if (action) perform(*action);
    }
}

void Desktop::perform(Action action) {
    const auto flip = [](bool& preference) { preference = !preference; };
    switch (action) {
        case Action::flip_algorithm: return drive_->flip_algorithm();
        case Action::next_xray: return xray_.next_mode();
        case Action::change_camera: return flip(preferences_.cockpit);
        case Action::toggle_mirrors: return flip(preferences_.mirrors);
        case Action::toggle_autopilot: return drive_->toggle_autopilot();
        case Action::return_to_road: return drive_->return_to_road();
        case Action::pause: return shown().toggle_pause();
        case Action::step: return shown().step();
        case Action::toggle_panels: return flip(preferences_.panels);
        case Action::toggle_help: return panels_.toggle_help();
        case Action::toggle_full_screen: return flip(preferences_.full_screen);
        case Action::screenshot: return flip(wants_screenshot_);
        case Action::quit: is_quitting_ = true;
    }
}

void Desktop::grant(Panels::Request request) {
    comparison_.reset();
    if (request != Panels::Request::compare) return;
    if (speaker_) speaker_->hear({});
    comparison_.emplace(*drive_, options_);
}

void Desktop::finish_loading() {
    if (!loader_) return;
    try {
        std::unique_ptr<City> city = loader_->take();
        if (!city) return;
        print_warnings(*city);
        options_.settings = drive_->settings();
        options_.cars.reset();
        options_.trace.clear();  // it is of one city
        options_.warmup = 0;
        open(std::move(city));
    } catch (const std::exception& error) {
        panels_.announce(error.what());
    }
    loader_.reset();
}

void Desktop::follow_preferences() {
    speak(preferences_.language.value_or(language_of_locale()));
    window_.set_full_screen(preferences_.full_screen);
    shown().resize(window_.size());
    shown().is_in_cockpit = preferences_.cockpit;
    shown().has_mirrors = preferences_.mirrors;
    shown().is_frozen = xray_.mode == Xray::Mode::flying;
    if (const Quality quality = preferences_.quality.value_or(quality_for_this_machine());
        quality != renderer_->quality())
        renderer_ = std::make_unique<Renderer>(*city_, quality, options_.models);
}

void Desktop::tick() {
    const Input from_joysticks = joysticks_.read(preferences_.wheels);
    const Input input =
        combined(keyboard_.take_input(), panels_.is_calibrating() ? Input() : from_joysticks);
    shown().tick(input);
    if (const PlayerCar* car = shown().player(); car != nullptr && speaker_)
        speaker_->hear({shown().is_frozen ? 0 : preferences_.volume, car->revs(), car->throttle(),
                        std::abs(car->speed()), car->skid(), car->impact()});
}

/// The moment a `share` of the way from the tick before the last to the last.
std::size_t Desktop::draw(float share) {
    Picture picture = shown().picture(share);
    picture.hour = preferences_.hour;
    const glm::ivec2 size = window_.size();
    std::optional<Blueprint> blueprint;
    if (xray_.mode == Xray::Mode::flying) xray_.camera.fly(keyboard_.flight(), last_seconds_);
    if (xray_.is_on())
        blueprint =
            xray_.look_at(*city_, shown().run().simulation(), shown().frame(), size, last_seconds_);

    const std::size_t triangles =
        renderer_->draw(picture, blueprint ? inset_in(size) : Viewport{.size = size},
                        blueprint ? &*blueprint : nullptr, 0, size);
    renderer_->prepare_around(picture.views.front());
    gui_.interact([&] {
        request_ =
            panels_.show({shown(), xray_, preferences_, joysticks_, loader_ ? &*loader_ : nullptr,
                          comparison_ ? &*comparison_ : nullptr});
    });
    if (std::exchange(wants_screenshot_, false)) save_screenshot();
    window_.set_title(title_of(shown()));
    window_.show_picture();
    return triangles;
}

void Desktop::save_screenshot() {
    const std::string stem =
        fmt::format("malecon-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
    std::filesystem::path path = std::filesystem::absolute(stem + ".png");
    for (int copy = 2; std::filesystem::exists(path); ++copy)
        path.replace_filename(fmt::format("{}-{}.png", stem, copy));
    try {
        save_png(path, window_.size());
        panels_.announce(fmt::format("{} {}", say("Saved as", "Guardada como"), path.string()));
    } catch (const std::exception& error) {
        panels_.announce(error.what());
    }
}

}  // namespace malecon
