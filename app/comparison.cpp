#include "comparison.hpp"

#include <malecon/engine/audit.hpp>

#include "cli/names.hpp"

namespace malecon {

Comparison::Comparison(const Drive& from, Options options, double seconds)
    : city_(from.city()), options_(std::move(options)), length_(ticks_in(seconds)) {
    options_.settings = from.settings();
    options_.cars = from.settings().cars;
    options_.tour = TourKind::glide;
    options_.tour_start = nearest_lane(city_, from.pose(), LaneKind::with_traffic, widest_city);
    options_.warmup = 0;
    options_.scenario.reset();
    options_.recording.clear();
    options_.autopilot = false;
    options_.forget_files();
    start_next();
}

void Comparison::record(double seconds) {
    const Frame& frame = drive_->frame();
    frames_.seconds.add(seconds);
    frames_.tick_ms.add(drive_->run().last_step_ms());
    frames_.awake.add(static_cast<double>(frame.awake));
    frames_.in_sight.add(static_cast<double>(std::ranges::count_if(frame.cars, [&](const Car& car) {
        return is_in_sight(city_, frame.views, car.pose, car.look);
    })));
    if (frame.tick < length_) return;

    // Medians, since the first frames of the first run also make its meshes.
    scores_.push_back({options_.settings.algorithm, 1 / frames_.seconds.percentile(0.5),
                       frames_.tick_ms.percentile(0.5), frames_.awake.mean(),
                       frames_.in_sight.mean()});
    start_next();
}

float Comparison::share_done() const {
    const float of_this =
        is_over() ? 0 : static_cast<float>(drive_->frame().tick) / static_cast<float>(length_);
    return (static_cast<float>(scores_.size()) + of_this) / algorithms.size();
}

void Comparison::start_next() {
    drive_.reset();
    frames_ = {};
    if (scores_.size() == algorithms.size()) return;
    options_.settings.algorithm = algorithms[scores_.size()];
    drive_ = std::make_unique<Drive>(city_, options_);
    drive_->warm_up();
}

}  // namespace malecon
