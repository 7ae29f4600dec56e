#include "comparison.hpp"

#include "session/overrides.hpp"
#include "sight/sight_lines.hpp"
#include "text/names.hpp"

namespace malecon {

Comparison::Comparison(const Session& from, double seconds)
    : stage_(from.stage().city_alone()),
      options_{.settings = from.settings(),
               .seed = from.options().seed,
               .seat = from.options().seat,
               .tour = TourKind::glide,
               .tour_start = from.driver().car.pose},
      length_(ticks_in(seconds)) {
    start_next();
}

void Comparison::record(double seconds) {
    const Frame& frame = drive_->session().frame();
    frames_.seconds.add(seconds);
    frames_.tick_ms.add(frame.step_seconds * 1000);
    frames_.awake.add(static_cast<double>(frame.awake));
    frames_.in_sight.add(
        static_cast<double>(count_in_sight(stage_.city(), frame.views, frame.cars)));
    if (frame.tick < length_) return;

    // Medians, since the first frames of the first run also make its meshes.
    scores_.push_back({options_.settings.algorithm, 1 / frames_.seconds.percentile(0.5),
                       frames_.tick_ms.percentile(0.5), frames_.awake.mean(),
                       frames_.in_sight.mean()});
    start_next();
}

float Comparison::share_done() const {
    const float of_this = is_over() ? 0
                                    : static_cast<float>(drive_->session().frame().tick) /
                                          static_cast<float>(length_);
    return (static_cast<float>(scores_.size()) + of_this) / algorithms.size();
}

void Comparison::start_next() {
    drive_.reset();
    frames_ = {};
    if (scores_.size() == algorithms.size()) return;
    options_.settings.algorithm = algorithms[scores_.size()];
    drive_ = std::make_unique<Drive>(stage_, options_);
    drive_->warm_up();
}

}  // namespace malecon
