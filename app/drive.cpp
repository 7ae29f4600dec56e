#include "drive.hpp"

#include <fmt/core.h>

namespace malecon {

Drive::Drive(const City& city, Options options, const Recording* recording)
    : seat(options),
      city_(city),
      options_(std::move(options)),
      pilot_(city, options_),
      moment_(pilot_.moment()) {
    if (recording != nullptr) {
        playback_.emplace(city, *recording, options_);
        options_.settings = playback_->settings_after(0);
        options_.cars = options_.settings.cars;
    }
    run_.emplace(city, options_);
}

void Drive::warm_up() {
    while (run_->is_warming_up() && !has_ended()) tick({});
    tick({});
}

void Drive::tick(const Input& input) {
    before_ = moment_;
    if (!playback_) return tick_live(input);
    if (has_ended()) return;
    tick_recorded();
    show_recorded();
}

void Drive::tick_live(const Input& input) {
    if (is_frozen && frame_ != nullptr) {
        moment_.car.speed = moment_.impact = 0;
    } else {
        moment_ = pilot_.next(
            seat, input, frame_ != nullptr ? frame_->near_player : std::span<const Car>(), now());
        if (const Director* director = run_->director())
            if (const std::optional<View> view = director->camera_at(now() + 1, seat.lens)) {
                moment_.views = {*view};
                moment_.is_in_cockpit = false;
            }
    }
    shown_ = frame_ = &run_->tick(moment_);
}

void Drive::tick_recorded() {
    change(playback_->settings_after(now()));
    frame_ = &run_->tick(playback_->moment_after(now()));
    playback_->check(*frame_);
}

void Drive::show_recorded() {
    const Director* director = run_->director();
    moment_ = playback_->moment_after(now() - 1);
    shown_ = playback_->show(moment_, seat, run_->simulation().fleet(), *frame_,
                             director != nullptr ? director->vehicles() : std::span<const Car>());
    if (shown_ == nullptr) shown_ = frame_;
}

bool Drive::has_ended() const {
    if (playback_) return now() == playback_->length();
    return run_->director() != nullptr && run_->director()->is_over() && !drives_on_;
}

/// The only way to a tick is through all those before it.
void Drive::seek(double seconds) {
    const Stopwatch stopwatch;
    const Tick goal = std::clamp<Tick>(playback_->goal.value_or(now()), 1, playback_->length());
    if (goal < now()) {
        options_.settings.algorithm = playback_->settings_after(0).algorithm;
        run_.emplace(city_, options_);
    }
    while (now() < goal && (now() == 0 || stopwatch.seconds() < seconds)) tick_recorded();
    if (now() == goal) playback_->goal.reset();
    show_recorded();
    before_ = moment_;
}

/// If any view has cut, all are shown as they are now.
Picture Drive::picture(float share) const {
    if (!std::ranges::equal(before_.views, moment_.views, can_blend)) share = 1;
    Picture picture{moment_.views, shown_->objects, shown_->cars,
                    shown_->craft, shown_->tick,    (1 - share) * tick_seconds};
    for (std::size_t i = 0; i < moment_.views.size() && share < 1; ++i)
        picture.views[i] = blend(before_.views[i], moment_.views[i], share);
    if (moment_.is_tour) return picture;
    Car car = moment_.car;
    car.pose = {glm::mix(before_.car.pose.position, car.pose.position, share),
                glm::mix(before_.car.pose.heading, car.pose.heading, share)};
    picture.player = {car, moment_.lean, moment_.is_in_cockpit};
    return picture;
}

void Drive::resize(glm::ivec2 size) {
    seat.lens.aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
}

void Drive::flip_algorithm() {
    Settings flipped = settings();
    const bool is_basic = flipped.algorithm == Algorithm{false, false};
    flipped.algorithm = {is_basic, is_basic};
    if (playback_) playback_->algorithm = flipped.algorithm;
    change(flipped);
}

void Drive::toggle_autopilot() {
    const Director* director = run_->director();
    pilot_.toggle_autopilot(director != nullptr ? director->route().roads_left()
                                                : std::vector<RoadId>());
}

Report Drive::finish() {
    Report report = run_->finish();
    if (!playback_) return report;
    for (const std::string& notice : playback_->notices())
        fmt::print(stderr, "malecon: warning: {}\n", notice);
    report.add("as_recorded", "Traffic as recorded",
               !playback_->is_altered() && !playback_->strayed_at());
    return report;
}

}  // namespace malecon
