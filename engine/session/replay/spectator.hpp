// A camera other than the one for which the traffic was simulated.
//
// Cars may then come and go in its sight. One that comes is held back until it is out of that
// sight, and one that goes leaves a ghost, which drives on until it is.
#pragma once

#include <malecon/engine/frame.hpp>
#include <malecon/traffic/guests.hpp>

#include <map>

#include "city/city.hpp"

namespace malecon {

class Spectator {
public:
    /// `city` must outlive it.
    explicit Spectator(const City& city);

    /// What `views` show of the tick that gave `frame`. To be called after each tick, and again
    /// whenever the views move. `around` are the cars that it may show besides the frame's.
    const Frame& watch(const Frame& frame, std::span<const Car> around,
                       std::span<const Car> people_around, std::span<const View> views);
    const Frame& frame() const { return frame_; }

private:
    struct Ghost {
        Car car;
        CarId guest;                 // whose moves it copies
        std::optional<Pose> last{};  // of that
    };

    /// Those that are shown, or would be if they were in view.
    using Shown = std::map<CarId, Car>;

    /// Moves them on to this tick. Returns those whom the recording has lost in sight.
    std::vector<Car> follow(Shown& shown, std::array<std::span<const Car>, 2> recorded,
                            bool is_first_look) const;
    bool sees(const Car& car) const;
    void add_ghost(const Car& car);
    void move_ghosts(std::span<const Car> traffic);

    const City& city_;
    std::vector<Box> boxes_;
    std::unique_ptr<Culler> culler_;
    Shown shown_;
    Shown people_;
    std::vector<Ghost> ghosts_;
    std::unique_ptr<EmptyStreets> streets_;  // on which the ghosts drive
    std::uint32_t ghosts_made_ = 0;
    Frame frame_;
};

}  // namespace malecon
