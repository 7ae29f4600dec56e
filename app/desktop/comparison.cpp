#include "comparison.hpp"

#include "render/palette.hpp"
#include "session/overrides.hpp"
#include "sight/sight_lines.hpp"
#include "text/names.hpp"

namespace malecon {

namespace {

std::vector<Comparison::Entrant> entrants_for(Comparison::Of subject, Settings settings) {
    std::vector<Comparison::Entrant> entrants;
    if (subject == Comparison::Of::algorithms)
        for (const Algorithm algorithm : algorithms) {
            settings.algorithm = algorithm;
            entrants.push_back({title_of(algorithm), colours::of(algorithm), settings});
        }
    else
        for (const auto& [name, method] : culling_names) {
            settings.culling = method;
            entrants.push_back({std::string(name), colours::accent, settings});
        }
    return entrants;
}

}  // namespace

Comparison::Comparison(const Session& from, Of subject, double seconds)
    : subject_(subject),
      entrants_(entrants_for(subject, from.settings())),
      stage_(from.stage().city_alone()),
      options_{.settings = from.settings(),
               .seed = from.options().seed,
               .seat = from.options().seat,
               .tour = TourKind::glide,
               .tour_start = from.driver().car.pose},
      length_(ticks_in(seconds / static_cast<double>(entrants_.size()))) {
    start_next();
}

void Comparison::record(double seconds) {
    const Frame& frame = drive_->session().frame();
    frames_.seconds.add(seconds);
    frames_.tick_ms.add(frame.step_seconds * 1000);
    frames_.awake.add(static_cast<double>(frame.awake));
    frames_.in_sight.add(
        static_cast<double>(count_in_sight(stage_.city(), frame.views, frame.cars)));
    frames_.culling_ms.add(frame.culling_seconds * 1000);
    frames_.objects_tested.add(static_cast<double>(frame.objects_tested));
    frames_.objects_drawn.add(static_cast<double>(frame.objects.size()));
    if (frame.tick < length_) return;

    // Medians, since the first frames of the first run also make its meshes.
    scores_.push_back({1 / frames_.seconds.percentile(0.5), frames_.tick_ms.percentile(0.5),
                       frames_.awake.mean(), frames_.in_sight.mean(),
                       frames_.culling_ms.percentile(0.5), frames_.objects_tested.mean(),
                       frames_.objects_drawn.mean()});
    start_next();
}

float Comparison::share_done() const {
    const float of_this = is_over() ? 0
                                    : static_cast<float>(drive_->session().frame().tick) /
                                          static_cast<float>(length_);
    return (static_cast<float>(scores_.size()) + of_this) / static_cast<float>(entrants_.size());
}

void Comparison::start_next() {
    drive_.reset();
    frames_ = {};
    if (scores_.size() == entrants_.size()) return;
    options_.settings = entrants_[scores_.size()].settings;
    drive_ = std::make_unique<Drive>(stage_, options_);
    drive_->warm_up();
}

}  // namespace malecon
