// The stimuli of the detection-response task of ISO 17488. They begin from 3 to 5 s apart, evenly
// by chance, and each lasts a second or until the button is pressed.
#pragma once

#include <malecon/traffic/clock.hpp>
#include <malecon/traffic/random.hpp>

namespace malecon {

class DetectionTask {
public:
    explicit DetectionTask(std::uint64_t seed) : random_(seed), next_(interval()) {}

    /// To be called on each tick. Returns whether a stimulus begins on it.
    bool advance(Tick now, bool is_pressed) {
        if (is_pressed || now >= ends_) is_on_ = false;
        if (now < next_) return false;
        ends_ = now + to_ticks(1);
        next_ = now + interval();
        return is_on_ = true;
    }
    bool is_on() const { return is_on_; }

private:
    Tick interval() { return to_ticks(3) + static_cast<Tick>(random_.below(to_ticks(2) + 1)); }

    Random random_;
    Tick next_;
    Tick ends_ = 0;
    bool is_on_ = false;
};

}  // namespace malecon
