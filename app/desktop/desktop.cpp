#include "desktop.hpp"

#include <fmt/chrono.h>

#include "session/stage_parts.hpp"
#include "text/failure.hpp"
#include "text/findings.hpp"

namespace malecon {
namespace {

/// The session's options, by which the preferences change where they were not left to them.
SessionOptions impose(const Opening& opening, SessionOptions options, Preferences& preferences) {
    options.hour = preferences.hour;
    options.car = preferences.car;
    options.seat.is_in_cockpit = preferences.cockpit;
    options.seat.has_mirrors = preferences.mirrors;
    options = opening.overrides.on(opening.stage, options);
    if (opening.picture.quality) preferences.quality = opening.picture.quality;
    preferences.hour = options.hour;
    preferences.cockpit = options.seat.is_in_cockpit;
    preferences.mirrors = options.seat.has_mirrors;
    return options;
}

bool is_driven_by_hand(const Opening& opening) {
    const SessionOptions options = opening.overrides.on(opening.stage);
    return !options.tour && !options.autopilot && !options.simulated &&
           !opening.stage.is_recording();
}

}  // namespace

Desktop::Desktop(Opening opening, Preferences& preferences, Window& window)
    : preferences_(preferences),
      imposed_(preferences),
      chosen_car_(preferences.car),
      window_(window),
      gui_(window),
      opening_(opening),
      panels_(is_driven_by_hand(opening)),
      cab_(preferences, !opening.overrides.tour) {
    xray_.layers = opening.xray.layers;
    open(std::move(opening), {});
}

void Desktop::open(Opening opening, SessionOptions base) {
    impose(opening, base, imposed_);
    SessionOptions options = impose(opening, std::move(base), preferences_);
    std::unique_ptr<TemporaryFolder> folder;
    if (const Stage::Parts& parts = opening.stage.parts();
        !parts.hazards.empty() && !parts.recording && options.files.recording.empty()) {
        folder = std::make_unique<TemporaryFolder>();
        options.files.recording = *folder / "last.drive";
    }
    cab_.make_ready(opening.stage);
    auto drive = std::make_unique<Drive>(opening.stage, std::move(options));
    auto renderer = std::make_unique<Renderer>(
        opening.stage.city(), preferences_.quality.value_or(quality_for_this_machine()),
        opening.picture.models, opening.picture.horizon);
    comparison_.reset();
    debrief_.reset();
    renderer_ = std::move(renderer);
    drive_ = std::move(drive);
    folder_ = std::move(folder);
    opening_ = std::move(opening);
    drive_->pace = opening_.window.pace;
    warn_of_crowding(drive_->session());
    xray_.camera = XrayCamera(opening_.xray.hover);
    xray_.mode = opening_.picture.xray ? Xray::Mode::above : Xray::Mode::off;
    cued_xray_.reset();
    follow_preferences();
    drive_->warm_up();
    renderer_->rehearse(picture_at(1), {0, window_.size(), scale()});
    draw(1);
}

void Desktop::show_frame() {
    finish_loading();
    if (request_) grant(*std::exchange(request_, std::nullopt));
    frame_began_ = Stopwatch();
    handle_events();
    follow_preferences();
    change_car();
    turn_replay_camera();
    if (debrief_) debrief_->keep_repeating();
    const bool had_stimulus = shown().session().directions().has_stimulus;
    const float share = shown().pass_time(last_seconds_, [this] {
        if (!is_over()) cab_.tick(shown());
    });
    if (shown().session().directions().has_stimulus != had_stimulus) gui_.hurry();
    follow_cues();
    if (shown().is_paused() || shown().has_ended()) cab_.rest();
    triangles_.add(static_cast<double>(draw(share)));

    const double seconds = frame_began_.seconds();
    frame_ms_.add(seconds * 1000);
    scales_.add(scale());
    panels_.record(shown(), seconds);
    if (is_comparing()) comparison_->record(seconds);
    last_seconds_ = static_cast<float>(std::min(seconds, 1.0));
}

Drive& Desktop::shown() {
    if (debrief_ && debrief_->replay() != nullptr) return *debrief_->replay();
    return is_comparing() ? comparison_->drive() : *drive_;
}

void Desktop::follow_cues() {
    const std::optional<bool> cued = drive_->session().directions().shows_xray;
    if (std::exchange(cued_xray_, cued) == cued) return;
    xray_.mode = cued_xray_.value_or(false) ? Xray::Mode::above : Xray::Mode::off;
}

bool Desktop::is_over() const {
    const auto& [fps, pace, closes_at_end, seconds] = opening_.window;
    return is_quitting_ || wants_editor_ || ((closes_at_end || seconds) && drive_->has_ended()) ||
           (seconds && drive_->session().ticks_measured() >= ticks_in(*seconds));
}

Report Desktop::finish() {
    Report report = finish_and_report(drive_->session());
    report.add("frame_ms/mean", "Frame, mean (ms)", frame_ms_.mean());
    report.add("frame_ms/p99", "Frame, 99th percentile (ms)", frame_ms_.percentile(0.99));
    report.add("frame_ms/max", "Frame, longest (ms)", frame_ms_.most());
    report.add("mean_triangles", "Triangles, mean", triangles_.mean());
    report.add("render_scale", "Render scale, mean", in_hundredths(scales_.mean()));
    return report;
}

void Desktop::handle_events() {
    std::vector<std::filesystem::path> dropped;
    cab_.is_calibrating = panels_.is_calibrating();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) is_quitting_ = true;
        if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, decltype(&SDL_free)> path(event.drop.file, SDL_free);
            dropped.emplace_back(path.get());
        }
        if (gui_.takes(event)) continue;
        if (const std::optional<Action> action = cab_.handle(event)) perform(*action);
    }
    if (!dropped.empty()) open_dropped(dropped);
}

/// Elevation files go under a map that is dropped with them, or else under the one that is open.
void Desktop::open_dropped(std::span<const std::filesystem::path> files) {
    const auto map = std::ranges::find_if_not(files, is_elevation_file);
    Source source = map != files.end() ? Source::named(*map) : opening_.source;
    std::vector<std::filesystem::path>& terrain = source.loading.terrain;
    std::ranges::copy_if(files, std::inserter(terrain, terrain.begin()), is_elevation_file);
    if (map != files.end()) source.loading.has_parked_cars = source.kind == Source::Kind::city;
    if (source.kind == Source::Kind::recording && !terrain.empty())
        return panels_.announce(
            say("A recording has its own ground.", "Una grabación tiene su propio terreno."));
    start_loading(std::move(source));
}

void Desktop::perform(Action action) {
    const auto flip = [](bool& preference) { preference = !preference; };
    switch (action) {
        case Action::flip_algorithm: return drive_->flip_algorithm();
        case Action::next_xray: return xray_.next_mode();
        case Action::change_camera: return change_camera();
        case Action::toggle_mirrors: return flip(preferences_.mirrors);
        case Action::toggle_autopilot: return drive_->session().toggle_autopilot();
        case Action::return_to_road: return drive_->session().return_to_road();
        case Action::pause: return shown().toggle_pause();
        case Action::step: return shown().step();
        case Action::toggle_panels: return flip(preferences_.panels);
        case Action::toggle_help: return panels_.toggle_help();
        case Action::toggle_full_screen: return flip(preferences_.full_screen);
        case Action::screenshot: return flip(wants_screenshot_);
        case Action::edit: wants_editor_ = !opening_.stage.is_recording(); return;
        case Action::quit: is_quitting_ = true;
    }
}

/// A replay also has the camera that was recorded.
void Desktop::change_camera() {
    if (debrief_ && debrief_->replay() != nullptr)
        return debrief_->choose(debrief_->chosen(), !debrief_->is_from_above());
    if (!opening_.stage.is_recording()) {
        preferences_.cockpit = !preferences_.cockpit;
        return;
    }
    ReplayOptions replay = drive_->session().options().replay;
    replay.camera = static_cast<ReplayOptions::Camera>((index_of(replay.camera) + 1) % 4);
    replay.look = 0;
    drive_->change(replay);
}

/// The steering keys swing it round the car, also while it is paused.
void Desktop::turn_replay_camera() {
    constexpr float turning = 1.5f;  // radians a second
    const float wish = cab_.keyboard().flight().y;
    if (!opening_.stage.is_recording() || xray_.is_on() || wish == 0) return;
    ReplayOptions replay = drive_->session().options().replay;
    if (replay.camera == ReplayOptions::Camera::recorded)
        replay.camera = ReplayOptions::Camera::chase;
    replay.look += wish * turning * last_seconds_;
    drive_->change(replay);
}

void Desktop::grant(const Panels::Request& request) {
    comparison_.reset();
    if (request.kind == Panels::Request::open) start_loading(Source::named(request.path));
    if (request.kind == Panels::Request::again) start_loading(opening_.source);
    if (request.kind == Panels::Request::change_weather) {
        Overrides overrides = opening_.overrides;
        overrides.weather = request.weather;
        begin_again(std::move(overrides));
    }
    if (request.kind == Panels::Request::debrief) open_debrief();
    if (request.kind == Panels::Request::close_debrief) debrief_.reset();
    if (request.kind == Panels::Request::compare_algorithms)
        comparison_.emplace(drive_->session(), Comparison::Of::algorithms);
    if (request.kind == Panels::Request::compare_culling)
        comparison_.emplace(drive_->session(), Comparison::Of::culling);
    if (comparison_) cab_.rest();
}

void Desktop::open_debrief() {
    try {
        debrief_.emplace(drive_->session(), drive_->session().options().files.recording);
        xray_.mode = Xray::Mode::off;
    } catch (const InputError& error) {
        panels_.announce(error.what());
    }
}

void Desktop::start_loading(Source source) {
    source.may_be_recorded = source.kind == Source::Kind::scenario;
    if (!loader_) loader_.emplace(std::move(source));
}

/// The files that the command line named are of the first drive alone, and a scenario's settings
/// are its own.
void Desktop::finish_loading() {
    if (!loader_) return;
    try {
        const std::optional<Stage> stage = loader_->take();
        if (!stage) return;
        print_warnings(stage->warnings());
        Opening next{loader_->source(), *stage};
        next.picture.models = opening_.picture.models;
        next.picture.horizon = opening_.picture.horizon;
        next.picture.scale = opening_.picture.scale;
        if (next.source.kind == Source::Kind::scenario &&
            next.source.name == opening_.source.name) {
            next = {next.source, *stage, opening_.overrides, opening_.picture, opening_.window};
            next.overrides.files = {};
        }
        const Session& last = drive_->session();
        SessionOptions base{.seat = last.options().seat};
        base.seat.lens.range = opening_.overrides.range.value_or(View().range);
        if (!opening_.stage.title()) {
            base.settings = last.settings();
            base.seed = last.options().seed;
        }
        open(std::move(next), std::move(base));
    } catch (const std::exception& error) {
        panels_.announce(message_of(error));
    }
    loader_.reset();
}

/// Another car begins the drive again.
void Desktop::change_car() {
    if (std::exchange(chosen_car_, preferences_.car) == preferences_.car ||
        opening_.stage.is_recording())
        return;
    Overrides overrides = opening_.overrides;
    overrides.car = preferences_.car;
    begin_again(std::move(overrides));
}

void Desktop::begin_again(Overrides overrides) {
    Opening next = opening_;
    next.overrides = std::move(overrides);
    next.overrides.files = {};
    open(std::move(next), drive_->session().options());
}

void Desktop::follow_preferences() {
    speak(preferences_.language.value_or(language_of_locale()));
    Session& session = shown().session();
    Seat seat{session.options().seat.lens, preferences_.cockpit, preferences_.mirrors,
              session.options().seat.screens};
    window_.set_full_screen(preferences_.full_screen, seat.screens ? seat.screens->count : 1);
    seat.lens.aspect = static_cast<float>(window_.size().x) / static_cast<float>(window_.size().y);
    session.change(seat);
    Settings settings = session.settings();
    settings.people_out = people_out_at(preferences_.hour);
    if (settings != session.settings()) session.change(settings);
    cab_.is_left = xray_.mode == Xray::Mode::flying;
    session.freeze(cab_.is_left);
    if (const Quality quality = preferences_.quality.value_or(quality_for_this_machine());
        quality != renderer_->quality())
        renderer_ = std::make_unique<Renderer>(opening_.stage.city(), quality,
                                               opening_.picture.models, opening_.picture.horizon);
}

/// The moment a `share` of the way from the tick before the last to the last.
Picture Desktop::picture_at(float share) {
    Picture picture = shown().picture(share);
    picture.hour = shown().session().directions().hour.value_or(preferences_.hour);
    return picture;
}

std::size_t Desktop::draw(float share) {
    const glm::ivec2 size = window_.size();
    std::optional<Blueprint> blueprint;
    if (xray_.mode == Xray::Mode::flying) xray_.camera.fly(cab_.keyboard().flight(), last_seconds_);
    if (xray_.is_on()) blueprint = xray_.look_at(shown().session(), size, last_seconds_);
    const std::vector<Viewport> covered = gui_.interact([&] {
        request_ = panels_.show(
            {shown(), xray_, preferences_, cab_.joysticks(), loader_ ? &*loader_ : nullptr,
             comparison_ ? &*comparison_ : nullptr, scale(), debrief_ ? &*debrief_ : nullptr});
    });

    const Picture picture = picture_at(share);
    const std::size_t triangles =
        renderer_->draw(picture, blueprint ? inset_in(size) : Viewport{.size = size},
                        blueprint ? &*blueprint : nullptr, {0, size, scale(), covered});
    renderer_->prepare_around(picture.views.front());
    gui_.draw();
    if (std::exchange(wants_screenshot_, false)) save_screenshot();
    window_.set_title(title_of(shown().session()));
    if (!opening_.picture.scale && !is_comparing()) {  // whose frames must all be of one size
        glFinish();
        governor_.record(frame_began_.seconds(), window_.period());
    }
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
        panels_.announce(message_of(error));
    }
}

}  // namespace malecon
