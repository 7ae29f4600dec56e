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

/// If any view has cut, all are shown as they are now.
Picture Drive::picture(float share) const {
    const DriverState& now = session_.shown_driver();
    const Frame& frame = session_.shown_frame();
    if (!std::ranges::equal(before_.views, now.views, can_blend)) share = 1;
    Picture picture{now.views,   frame.objects, frame.cars,
                    frame.craft, frame.tick,    (1 - share) * tick_seconds};
    picture.people = frame.people;
    picture.weather = session_.settings().weather;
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
