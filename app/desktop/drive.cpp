#include "drive.hpp"

namespace malecon {

void Drive::warm_up() {
    while (session_.frame().tick < session_.options().warmup && !has_ended()) tick({});
    tick({});
}

void Drive::tick(const Input& input) {
    before_ = session_.shown_driver();
    session_.tick(input);
}

float Drive::pass_time(double seconds, const std::function<void()>& tick_once) {
    constexpr double longest_frame = 0.25;  // seconds; past this, the simulation slows down instead
    constexpr double seeking = 0.1;         // seconds of it between pictures
    owed_ += std::min(seconds, longest_frame) * ticks_per_second * pace;
    if (is_paused_) owed_ = std::exchange(step_is_due_, false) ? 1 : 0;
    if (goal) {
        seek(seeking);
        owed_ = 0;
    }
    while (owed_ >= 1) {
        if (!has_ended()) tick_once();
        --owed_;
    }
    return is_paused_ || has_ended() ? 1 : static_cast<float>(owed_);
}

/// If any view has cut, all are shown as they are now.
Picture Drive::picture(float share) const {
    const DriverState& now = session_.shown_driver();
    const Frame& frame = session_.shown_frame();
    if (!std::ranges::equal(before_.views, now.views, can_blend)) share = 1;
    Picture picture{now.views,   frame.objects, frame.cars,
                    frame.craft, frame.tick,    (1 - share) * tick_seconds};
    picture.people = frame.people;
    picture.props = frame.props;
    picture.light_shifts = frame.light_shifts;
    picture.layout = now.layout;
    picture.hour = session_.directions().hour.value_or(session_.options().hour);
    if (!session_.stage().is_recording() ||
        session_.options().replay.camera != ReplayOptions::Camera::above) {
        picture.weather = session_.settings().weather;
        picture.fade = session_.directions().fade;
    }
    picture.is_culled =
        session_.options().replay.culling.value_or(session_.settings().culling) != Culling::none;
    for (std::size_t i = 0; i < now.views.size() && share < 1; ++i)
        picture.views[i] = blend(before_.views[i], now.views[i], share);
    if (now.is_tour) return picture;
    Car car = now.car;
    car.pose = {glm::mix(before_.car.pose.position, car.pose.position, share),
                glm::mix(before_.car.pose.heading, car.pose.heading, share)};
    picture.player = {car, now.lean, now.is_in_cockpit, now.rpm, now.controls.main_beam};
    return picture;
}

void Drive::flip_algorithm() {
    Settings settings = session_.settings();
    const bool is_basic = settings.algorithm == Algorithm{false, false};
    settings.algorithm = {is_basic, is_basic};
    if (!session_.stage().is_recording()) return session_.change(settings);
    ReplayOptions replay = session_.options().replay;
    replay.algorithm = settings.algorithm;
    change(replay);
}

void Drive::change(const ReplayOptions& replay) {
    if (replay == session_.options().replay) return;
    const Tick now = session_.frame().tick;
    session_.change(replay);
    if (session_.frame().tick != now && !goal) goal = now;
}

void Drive::seek(double seconds) {
    if (session_.seek(goal.value_or(session_.frame().tick), seconds)) goal.reset();
    before_ = session_.shown_driver();
}

}  // namespace malecon
