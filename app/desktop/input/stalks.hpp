// The controls that are flicked rather than held: the gear lever, the indicators and the main beam.
#pragma once

#include "wheel.hpp"

namespace malecon {

class Stalks {
public:
    void work(Lever lever);
    /// Sets them in the controls of one tick. An indicator goes off by itself once `car` has turned
    /// its way and straightened.
    void apply(Controls& controls, const Car& car);

private:
    int shifts_ = 0;
    int indicator_ = 0;             // 1 for the left, -1 for the right
    std::optional<float> heading_;  // when it was switched on
    bool main_beam_ = false;
};

}  // namespace malecon
