#pragma once

#include <cstdint>

namespace malecon {

/// What may be given up to make a recording smaller. It never applies to a car near the driver.
struct Thrift {
    bool keeps_occluded = true;  // the cars that were drawn though the PVS hides them
    bool keeps_undrawn = true;   // those that only a turn of the head would have shown
    std::uint8_t grain = 1;      // multiplies the tolerances, of which that of place is 5 mm
};

}  // namespace malecon
