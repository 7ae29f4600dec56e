// A look behind the scenes of the last tick, for panels that explain it.
#pragma once

#include <malecon/culling/pvs.hpp>
#include <malecon/traffic/fleet.hpp>

namespace malecon {

enum class CarState : std::uint8_t { drawn, awake, asleep };

/// Why a car is in its state.
enum class Reason : std::uint8_t {
    may_be_seen,       // drawn
    round_a_corner,    // awake: the PVS keeps it, but it is hidden from where the eyes are
    tbv_is_off,        // awake
    watched,           // awake: it is near the player, or near what may be seen
    recorded,          // awake: it is hidden, and a recording has it as near the driver
    close_to_sight,    // awake: it was just seen, is in a queue, or is about to be watched
    out_of_view,       // asleep
    behind_buildings,  // asleep, though within a frustum
};

constexpr CarState state_of(Reason reason) {
    if (reason == Reason::may_be_seen) return CarState::drawn;
    return reason < Reason::out_of_view ? CarState::awake : CarState::asleep;
}

struct Relocation {
    Tick tick;
    CarId car;
    glm::vec2 from;
    glm::vec2 to;
};

struct Survey {
    struct Car {
        CarId id;
        Pose pose;
        Look look;
        Reason reason;
        Rect volume{};    // its TBV, while it sleeps
        Tick expiry = 0;  //
    };

    std::vector<Ring> frustums;
    std::vector<Rect> swept_cells;      // in the order of §2.3
    std::vector<Rect> eye_cells;        // of the PVS; none where it does not apply
    std::vector<ObjectId> pvs_objects;  // that those cells keep, ascending
    std::vector<Rect> pvs_ground;       // where they say that a car may be seen, all the way round
    std::vector<Rect> visible_ground;   // where one may be seen now
    std::vector<Car> cars;
    std::vector<Car> people;
    std::vector<Car> craft;  // all boats and aeroplanes
    std::vector<glm::vec2> relocation_points;
    std::vector<Relocation> relocations;  // of the last few seconds
    std::vector<RoadId> protected_roads;  // from which no car is relocated
};

}  // namespace malecon
