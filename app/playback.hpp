// Feeds a recording to a simulation, and shows it from any camera.
#pragma once

#include <malecon/engine/recording.hpp>
#include <malecon/engine/spectator.hpp>

#include "pilot.hpp"

namespace malecon {

class Playback {
public:
    enum class Camera : std::uint8_t { recorded, chase, cockpit };

    /// `city` and `recording` must outlive it.
    Playback(const City& city, const Recording& recording, const Options& options);

    // In place of those recorded.
    std::optional<Algorithm> algorithm;
    std::optional<Culling> culling;
    Camera camera = Camera::recorded;
    /// Simulated seconds for each real one.
    double pace = 1;
    /// The tick that is being sought, if any.
    std::optional<Tick> goal;

    Tick length() const { return static_cast<Tick>(recording_.entries.size()); }
    /// What goes into the tick after `now`.
    const Moment& moment_after(Tick now) const { return recording_.entries.at(now).moment; }
    Settings settings_after(Tick now) const;
    /// Holds a tick against the recording.
    void check(const Frame& frame);
    /// The first tick whose traffic was not that recorded, though all that went into it was.
    std::optional<Tick> strayed_at() const { return strayed_at_; }
    /// Whether any tick since the first has been under another algorithm than that recorded.
    bool is_altered() const { return is_altered_; }

    /// What a user should be told of it; none if it is whole and exact.
    std::vector<std::string> notices() const;

    /// What `camera` sees of the tick that gave `frame`; null if it sees just that. It changes the
    /// views of `moment` to suit.
    const Frame* show(Moment& moment, Seat seat, const Fleet& fleet, const Frame& frame,
                      std::span<const Car> guests);

private:
    const Settings& recorded_after(Tick now) const;

    const City& city_;
    const Recording& recording_;
    std::vector<Tick> changes_;  // the entries that have settings
    std::optional<Tick> strayed_at_;
    bool is_altered_ = false;
    CameraCrew crew_;
    std::optional<Spectator> spectator_;
};

}  // namespace malecon
