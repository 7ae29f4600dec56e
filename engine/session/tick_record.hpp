#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/engine/frame.hpp>
#include <malecon/engine/settings.hpp>
#include <malecon/session/directions.hpp>
#include <malecon/session/measures.hpp>

namespace malecon {

/// All that happened on one tick, whether it was simulated or read from a recording.
struct TickRecord {
    Settings settings;
    DriverState driver;
    Frame frame;
    /// As `Simulation::find_cars_around` has them, with the scripted vehicles and props. A
    /// simulation fills it in only when asked.
    std::vector<Car> around;
    Measures measures;
    Directions directions;
    std::uint32_t checksum = 0;        // of the cars drawn, by which a simulated replay is checked
    std::vector<Car> people_around{};  // near the driver, drawn or not
};

}  // namespace malecon
