#include "drive.hpp"

namespace malecon {

Drive::Drive(const City& city, const Options& options)
    : is_in_cockpit(options.cockpit.value_or(false)),
      has_mirrors(options.mirrors.value_or(false)),
      city_(city),
      run_(city, options),
      lens_(options.lens()),
      seed_(options.seed),
      player_(city),
      car_(player_.car()) {
    if (options.tour) tour_.emplace(city, *options.tour, options.seed, lens_, options.tour_start);
    if (options.autopilot) toggle_autopilot();
}

void Drive::warm_up() {
    while (run_.is_warming_up()) tick({});
    tick({});
}

void Drive::tick(const Input& input) {
    views_before_ = views_;
    if (!is_frozen || views_.empty()) {
        if (!tour_) drive_player(input.controls);
        was_in_cockpit_ = is_in_cockpit;
        views_.assign(1, next_view(input.look));
        if (has_mirrors) std::ranges::copy(mirror_views(pose(), lens_), std::back_inserter(views_));
    }
    pose_before_ = std::exchange(car_, player_.car()).pose;
    if (is_frozen) car_.speed = 0;
    frame_ = &run_.tick(views_, tour_ ? std::nullopt : std::optional(car_));
}

void Drive::drive_player(Controls controls) {
    const std::span<const Car> traffic =
        frame_ != nullptr ? frame_->near_player : std::span<const Car>();
    constexpr float deliberate = 0.3f;  // so that a loose wheel does not count
    if (std::max({controls.throttle, controls.brake, std::abs(controls.steering)}) > deliberate)
        autopilot_.reset();
    if (autopilot_) controls = autopilot_->drive(player_, traffic, run_.simulation().fleet().now());
    player_.drive(controls, traffic);
}

View Drive::next_view(float look) {
    constexpr float quickness = 0.2f;  // the share of the way that the head turns in a tick
    yaw_ = glm::mix(yaw_, look, quickness);
    if (!tour_) {
        const View chase = chase_.follow(city_, player_, lens_, yaw_);
        return is_in_cockpit ? cockpit_view(city_, player_, lens_, yaw_) : chase;
    }
    View view = tour_->next();
    view.aspect = lens_.aspect;
    view.range = lens_.range;
    return view;
}

/// If any view has cut, all are shown as they are now.
Picture Drive::picture(float share) const {
    if (!std::ranges::equal(views_before_, views_, can_blend)) share = 1;
    Picture picture{views_,        frame_->objects, frame_->cars,
                    frame_->craft, frame_->tick,    (1 - share) * tick_seconds};
    for (std::size_t i = 0; i < views_.size() && share < 1; ++i)
        picture.views[i] = blend(views_before_[i], views_[i], share);
    if (tour_) return picture;
    Car car = car_;
    car.pose = {glm::mix(pose_before_.position, car.pose.position, share),
                glm::mix(pose_before_.heading, car.pose.heading, share)};
    picture.player = {car, player_.lean(), was_in_cockpit_};
    return picture;
}

void Drive::resize(glm::ivec2 size) {
    lens_.aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
}

void Drive::flip_algorithm() {
    Settings flipped = settings();
    const bool is_basic = flipped.algorithm == Algorithm{false, false};
    flipped.algorithm = {is_basic, is_basic};
    change(flipped);
}

void Drive::toggle_autopilot() {
    if (autopilot_)
        autopilot_.reset();
    else
        autopilot_.emplace(city_, seed_);
}

}  // namespace malecon
