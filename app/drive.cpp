#include "drive.hpp"

namespace malecon {

Drive::Drive(const City& city, const Options& options)
    : city_(city),
      run_(city, options),
      lens_(options.lens()),
      player_(city),
      pose_(player_.pose()) {
    if (options.tour) tour_.emplace(city, *options.tour, options.seed);
}

void Drive::warm_up() {
    while (run_.is_warming_up()) tick({});
    tick({});
}

void Drive::tick(const Controls& controls) {
    if (!is_frozen_)
        player_.drive(controls, frame_ != nullptr ? frame_->near_player : std::span<const Car>());
    pose_before_ = std::exchange(pose_, player_.pose());
    const View view = is_frozen_ ? frame_->views.front() : next_view();
    view_before_ = frame_ != nullptr ? frame_->views.front() : view;
    frame_ = &run_.tick(std::array{view}, tour_ ? std::nullopt : std::optional(player_.car()));
}

View Drive::next_view() {
    if (!tour_)
        return chase_ ? chase_->follow(city_, player_, lens_) : cockpit_view(city_, player_, lens_);
    View view = tour_->next();
    view.aspect = lens_.aspect;
    view.range = lens_.range;
    return view;
}

Picture Drive::picture(float share) const {
    if (!can_blend(view_before_, frame_->views.front())) share = 1;
    Picture picture{blend(view_before_, frame_->views.front(), share), frame_->objects,
                    frame_->cars};
    picture.lag = (1 - share) * tick_seconds;
    if (tour_) return picture;
    const Pose pose{glm::mix(pose_before_.position, pose_.position, share),
                    glm::mix(pose_before_.heading, pose_.heading, share)};
    picture.player = {.id = {}, .pose = pose, .speed = 0, .look = PlayerCar::look};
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

void Drive::change_camera() { chase_ = chase_ ? std::nullopt : std::optional(ChaseCamera()); }

}  // namespace malecon
