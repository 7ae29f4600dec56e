#include "playback.hpp"

#include <fmt/core.h>

namespace malecon {

Playback::Playback(const City& city, const Recording& recording, const Options& options)
    : algorithm(options.replay_algorithm),
      culling(options.replay_culling),
      pace(options.pace),
      city_(city),
      recording_(recording),
      crew_(city) {
    if (options.cockpit) camera = *options.cockpit ? Camera::cockpit : Camera::chase;
    for (Tick tick = 0; tick < length(); ++tick)
        if (recording.entries[tick].settings) changes_.push_back(tick);
}

const Settings& Playback::recorded_after(Tick now) const {
    return *recording_.entries[*std::prev(std::ranges::upper_bound(changes_, now))].settings;
}

Settings Playback::settings_after(Tick now) const {
    Settings settings = recorded_after(now);
    settings.algorithm = algorithm.value_or(settings.algorithm);
    settings.culling = culling.value_or(settings.culling);
    return settings;
}

void Playback::check(const Frame& frame) {
    const Tick before = frame.tick - 1;
    is_altered_ = (is_altered_ && before > 0) ||
                  settings_after(before).algorithm != recorded_after(before).algorithm;
    if (!is_altered_ && !strayed_at_ && checksum_of(frame) != recording_.entries[before].traffic)
        strayed_at_ = frame.tick;
}

std::vector<std::string> Playback::notices() const {
    std::vector<std::string> notices;
    if (!recording_.is_whole)
        notices.push_back(fmt::format(
            fmt::runtime(say("The recording is cut off or damaged after {:.1f} s.",
                             "La grabación está cortada o dañada a partir de {:.1f} s.")),
            to_seconds(length())));
    if (strayed_at_)
        notices.push_back(fmt::format(
            fmt::runtime(say("From {:.1f} s on, this version's traffic differs from that recorded. "
                             "The driver's path is as it was.",
                             "Desde {:.1f} s, el tráfico de esta versión difiere del grabado. El "
                             "recorrido del conductor es el mismo.")),
            to_seconds(*strayed_at_)));
    return notices;
}

const Frame* Playback::show(Moment& moment, Seat seat, const Fleet& fleet, const Frame& frame,
                            std::span<const Car> guests) {
    if (camera == Camera::recorded) {
        // A picture of another shape shows a part of the recorded view, and nothing beside it.
        View& view = moment.views.front();
        view.fov_y = 2 * std::atan(std::tan(view.fov_y / 2) *
                                   std::min(view.aspect / seat.lens.aspect, 1.0f));
        view.aspect = seat.lens.aspect;
        return nullptr;
    }
    seat.is_in_cockpit = camera == Camera::cockpit;
    moment.is_tour = false;
    crew_.shoot(moment, seat);
    if (!spectator_) spectator_.emplace(city_);
    return &spectator_->watch(fleet, frame, guests, moment.views);
}

}  // namespace malecon
