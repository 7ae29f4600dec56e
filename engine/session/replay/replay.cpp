#include "replay.hpp"

#include "session/stage_parts.hpp"

namespace malecon {

Replay::Replay(const Stage& stage, const SessionOptions& options)
    : stage_(stage),
      recording_(*stage.parts().recording),
      options_(options),
      status_{recording_.length(), recording_.is_whole(), stage.parts().map_differs},
      cameras_(stage.city()) {
    options_.settings = recorded_at(1).settings;
    change(options.replay);
}

void Replay::change(const ReplayOptions& options) {
    if (options.camera != options_.replay.camera) spectator_.reset();
    options_.replay = options;
    status_.is_simulated = options.simulates || options.algorithm || recording_.header().old_map;
    if (status_.is_simulated ? !run_ : !scenery_) start();
}

void Replay::start() {
    run_.reset();
    scenery_.reset();
    status_.is_altered = false;
    if (status_.is_simulated)
        run_.emplace(stage_, options_);
    else
        scenery_.emplace(stage_.city(), options_.settings.pvs_method, options_.seat.lens.range);
}

const TickRecord& Replay::recorded_at(Tick tick) {
    if (!segment_.has(tick)) segment_ = recording_.segment_with(tick);
    return segment_.at(tick);
}

void Replay::advance(TickRecord& record) {
    const TickRecord& recorded = recorded_at(record.frame.tick + 1);
    Settings settings = recorded.settings;
    settings.algorithm = options_.replay.algorithm.value_or(settings.algorithm);
    settings.culling = options_.replay.culling.value_or(settings.culling);
    if (!run_) {
        record = recorded;
        record.settings = settings;
        return scenery_->add_objects(record);
    }

    run_->simulation().change(settings);
    record.driver = recorded.driver;
    run_->tick(record);
    status_.is_altered = status_.is_altered || settings.algorithm != recorded.settings.algorithm;
    if (!status_.is_altered && !status_.strayed_at && record.checksum != recorded.checksum)
        status_.strayed_at = record.frame.tick;
}

void Replay::cull_again(TickRecord& record) {
    record.settings.culling =
        options_.replay.culling.value_or(recorded_at(record.frame.tick).settings.culling);
    if (!run_) return scenery_->add_objects(record);
    run_->simulation().change(record.settings);
    run_->simulation().cull_again(record.frame);
}

void Replay::go_before(Tick tick, TickRecord& record, Summary& summary) {
    if (run_ && run_->simulation().fleet().now() > 0) start();
    spectator_.reset();
    recorded_at(tick);
    summary = segment_.summary;
    for (const TickRecord& earlier : segment_.ticks)
        if (earlier.frame.tick > options_.warmup && earlier.frame.tick < tick)
            summary.add(earlier.frame.tick, earlier.driver.car.speed, earlier.measures);
    record = {};
    record.frame.tick = tick - 1;
}

void Replay::show(TickRecord& record, Seat seat) {
    using Camera = ReplayOptions::Camera;
    shown_driver_ = record.driver;
    if (options_.replay.camera == Camera::recorded) {
        if (shown_driver_.layout.screens > 1) return;
        // A picture of another shape shows a part of the recorded view, and nothing beside it.
        View& view = shown_driver_.views.front();
        if (view.aspect < seat.lens.aspect)
            view.fov_y = 2 * std::atan(std::tan(view.fov_y / 2) * (view.aspect / seat.lens.aspect));
        view.aspect = seat.lens.aspect;
        return;
    }
    seat.is_in_cockpit = options_.replay.camera == Camera::cockpit;
    shown_driver_.is_tour = false;
    shown_driver_.head_yaw += options_.replay.look;
    seat.lens.range = record.driver.views.front().range;
    cameras_.aim(shown_driver_, seat);
    if (options_.replay.camera == Camera::above)
        set_views(shown_driver_,
                  view_from_above(record.driver.car.pose, options_.replay.focus, seat.lens.aspect),
                  {});
    if (run_) run_->look_around(record);
    if (!spectator_) spectator_.emplace(stage_.city());
    spectator_->watch(record.frame, record.around, record.people_around, shown_driver_.views);
}

std::optional<float> Replay::buildings_hidden(const TickRecord& record) {
    return run_ ? run_->simulation().buildings_hidden()
                : scenery_->buildings_hidden_from(record.frame.views.front());
}

std::uint64_t Replay::recorded_hash(const TickRecord& record) const {
    if (record.frame.tick == status_.length && recording_.end().state_hash)
        return *recording_.end().state_hash;
    return mix(record.frame.tick, record.checksum);
}

}  // namespace malecon
