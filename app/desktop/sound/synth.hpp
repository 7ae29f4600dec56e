// The car's sound, made from nothing.
#pragma once

#include <malecon/traffic/random.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace malecon {

/// What there is to hear.
struct Noises {
    float volume = 0;  // from 0 to 1, as are the next two
    float revs = 0;
    float throttle = 0;
    float speed = 0;  // metres a second, as are the next two
    float skid = 0;
    float impact = 0;  // heard once
    float horn = 0;    // from 0 to 1
};

class Synth {
public:
    static constexpr int rate = 44'100;  // samples a second

    void hear(const Noises& noises);
    /// Plays these samples once, over the rest, in place of any that are playing.
    void announce(std::vector<float> clip);
    /// Each sample is from -1 to 1.
    void play(std::span<float> samples);

private:
    float engine(float hiss);

    Noises wanted_;
    Noises now_;  // follows `wanted_` smoothly, since a step would click
    Random random_{1};
    float crank_ = 0;  // turns of the engine's cycle, from 0 to 1
    float squeal_ = 0;
    float thud_ = 0;
    float low_horn_ = 0;
    float high_horn_ = 0;
    float crash_ = 0;  // its loudness
    float muffled_ = 0;
    float rumble_ = 0;
    std::vector<float> clip_;
    std::size_t played_ = 0;  // samples of that
};

/// One of the sounds that a scenario can name; empty for any other name.
std::vector<float> built_in_clip(std::string_view name);

}  // namespace malecon
