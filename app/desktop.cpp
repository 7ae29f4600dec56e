#include "desktop.hpp"

#include <fmt/chrono.h>

namespace malecon {
namespace {

constexpr double longest_frame = 0.25;  // seconds; past this, the simulation slows down instead

void impose(const Options& options, Preferences& preferences) {
    if (options.quality) preferences.quality = options.quality;
    preferences.hour = options.hour.value_or(preferences.hour);
    preferences.cockpit = options.cockpit.value_or(preferences.cockpit);
    preferences.mirrors = options.mirrors.value_or(preferences.mirrors);
}

}  // namespace

Desktop::Desktop(Venue venue, Preferences& preferences, Window& window)
    : preferences_(preferences),
      imposed_(preferences),
      window_(window),
      gui_(window),
      panels_(!venue.options.tour && !venue.recording && !venue.options.autopilot) {
    if (!venue.options.tour) speaker_.emplace();
    open(std::move(venue));
}

void Desktop::open(Venue venue) {
    impose(venue.options, preferences_);
    impose(venue.options, imposed_);
    venue.options.hour = preferences_.hour;
    auto renderer = std::make_unique<Renderer>(
        *venue.city, preferences_.quality.value_or(quality_for_this_machine()),
        venue.options.models);
    auto drive = std::make_unique<Drive>(*venue.city, venue.options, venue.recording.get());
    comparison_.reset();
    drive_ = std::move(drive);
    renderer_ = std::move(renderer);
    venue_ = std::move(venue);
    xray_.camera = {};
    xray_.mode = venue_.options.xray ? Xray::Mode::above : Xray::Mode::off;
    cued_xray_.reset();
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
    pass_time();
    follow_cues();
    const bool is_still = shown().is_paused() || shown().has_ended();
    if (is_still && speaker_) speaker_->hear({});
    triangles_.add(
        static_cast<double>(draw(is_still ? 1 : static_cast<float>(std::min(owed_, 1.0)))));

    const double seconds = stopwatch.seconds();
    frame_ms_.add(seconds * 1000);
    panels_.record(shown(), seconds);
    if (is_comparing()) comparison_->record(seconds);
    last_seconds_ = static_cast<float>(std::min(seconds, longest_frame));
}

void Desktop::pass_time() {
    constexpr double seeking = 0.1;  // seconds of it between pictures
    Drive& drive = shown();
    const Playback* playback = drive.playback();
    owed_ += last_seconds_ * ticks_per_second * (playback != nullptr ? playback->pace : 1);
    if (drive.is_paused()) owed_ = drive.take_step() ? 1 : 0;
    if (playback != nullptr && playback->goal) {
        drive.seek(seeking);
        owed_ = 0;
    }
    while (owed_ >= 1) {
        if (!is_over() && !drive.has_ended()) tick();
        --owed_;
    }
}

void Desktop::follow_cues() {
    const Director* director = drive_->run().director();
    if (director == nullptr || director->shows_xray() == cued_xray_) return;
    cued_xray_ = director->shows_xray();
    xray_.mode = cued_xray_.value_or(false) ? Xray::Mode::above : Xray::Mode::off;
}

/// Where a program is waiting for the results, the end of the drive closes the window.
bool Desktop::is_over() const {
    const std::optional<double>& seconds = venue_.options.seconds;
    return is_quitting_ || ((venue_.options.json || seconds) && drive_->has_ended()) ||
           (seconds && drive_->run().ticks_measured() >= ticks_in(*seconds));
}

Report Desktop::finish() {
    Report report = drive_->finish();
    report.add("frame_ms/mean", "Frame, mean (ms)", frame_ms_.mean());
    report.add("frame_ms/p99", "Frame, 99th percentile (ms)", frame_ms_.percentile(0.99));
    report.add("frame_ms/max", "Frame, longest (ms)", frame_ms_.most());
    report.add("mean_triangles", "Triangles, mean", triangles_.mean());
    return report;
}

void Desktop::handle_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) is_quitting_ = true;
        if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, decltype(&SDL_free)> path(event.drop.file, SDL_free);
            start_loading(path.get());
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
        case Action::change_camera: return change_camera();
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

/// A replay also has the camera that was recorded.
void Desktop::change_camera() {
    if (Playback* playback = drive_->playback())
        playback->camera = static_cast<Playback::Camera>((index_of(playback->camera) + 1) % 3);
    else
        preferences_.cockpit = !preferences_.cockpit;
}

void Desktop::grant(const Panels::Request& request) {
    comparison_.reset();
    if (request.kind == Panels::Request::open) start_loading(request.path);
    if (request.kind != Panels::Request::compare) return;
    if (speaker_) speaker_->hear({});
    comparison_.emplace(*drive_, venue_.options);
}

/// The files that the command line named are of the first drive alone, and a scenario's settings
/// are its own.
void Desktop::start_loading(const std::filesystem::path& path) {
    Options options;
    if (path == venue_.options.scenario_path) options.arguments = venue_.options.arguments;
    if (!venue_.options.scenario) {
        options.settings = drive_->settings();
        options.seed = venue_.options.seed;
    }
    options.range = venue_.options.range;
    options.size = venue_.options.size;
    options.models = venue_.options.models;
    if (!loader_) loader_.emplace(path, std::move(options));
}

void Desktop::finish_loading() {
    if (!loader_) return;
    try {
        std::optional<Venue> venue = loader_->take();
        if (!venue) return;
        open(std::move(*venue));
    } catch (const std::exception& error) {
        panels_.announce(error.what());
    }
    loader_.reset();
}

void Desktop::follow_preferences() {
    speak(preferences_.language.value_or(language_of_locale()));
    window_.set_full_screen(preferences_.full_screen);
    shown().resize(window_.size());
    shown().seat.is_in_cockpit = preferences_.cockpit;
    shown().seat.has_mirrors = preferences_.mirrors;
    shown().is_frozen = xray_.mode == Xray::Mode::flying;
    if (const Quality quality = preferences_.quality.value_or(quality_for_this_machine());
        quality != renderer_->quality())
        renderer_ = std::make_unique<Renderer>(*venue_.city, quality, venue_.options.models);
}

void Desktop::tick() {
    const Input from_joysticks = joysticks_.read(preferences_.wheels);
    const Input input =
        combined(keyboard_.take_input(), panels_.is_calibrating() ? Input() : from_joysticks);
    shown().tick(input);
    if (const Moment& now = shown().moment(); !now.is_tour && speaker_)
        speaker_->hear({shown().is_frozen ? 0 : preferences_.volume, now.revs, now.throttle,
                        std::abs(now.car.speed), now.skid, now.impact});
}

/// The moment a `share` of the way from the tick before the last to the last.
std::size_t Desktop::draw(float share) {
    Picture picture = shown().picture(share);
    picture.hour = preferences_.hour;
    const glm::ivec2 size = window_.size();
    std::optional<Blueprint> blueprint;
    if (xray_.mode == Xray::Mode::flying) xray_.camera.fly(keyboard_.flight(), last_seconds_);
    if (xray_.is_on())
        blueprint = xray_.look_at(*venue_.city, shown().run().simulation(), shown().frame(), size,
                                  last_seconds_);

    const std::size_t triangles =
        renderer_->draw(picture, blueprint ? inset_in(size) : Viewport{.size = size},
                        blueprint ? &*blueprint : nullptr, 0, size);
    renderer_->prepare_around(picture.views.front());
    gui_.interact([&] {
        request_ =
            panels_.show({shown(), xray_, preferences_, joysticks_, loader_ ? &*loader_ : nullptr,
                          comparison_ ? &*comparison_ : nullptr, venue_.options.scenario_path});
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
