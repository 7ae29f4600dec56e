#include "synth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace malecon {
namespace {

/// Moves an oscillator on by one sample.
float advance(float& phase, float hertz) {
    phase = std::fmod(phase + hertz / Synth::rate, 1.0f);
    return 2 * std::numbers::pi_v<float> * phase;
}

}  // namespace

void Synth::hear(const Noises& noises) {
    constexpr float hardest = 10;  // metres a second
    constexpr float softest = 0.3f;
    wanted_ = noises;
    if (noises.impact > softest)
        crash_ = std::max(crash_, std::sqrt(std::min(noises.impact / hardest, 1.0f)));
}

void Synth::announce(std::vector<float> clip) {
    clip_ = std::move(clip);
    played_ = 0;
}

std::vector<float> built_in_clip(std::string_view name) {
    struct Tune {
        std::string_view name;
        std::array<float, 2> hertz;  // heard together
        int notes;
        float seconds;  // of each, with as long a rest after it as `rest` says
        float rest;
        float decay;  // for each second
    };
    constexpr std::array tunes{Tune{"beep", {1000, 1000}, 1, 0.2f, 0, 0},
                               Tune{"chime", {880, 1320}, 1, 0.9f, 0, 5},
                               Tune{"alarm", {1200, 2400}, 5, 0.14f, 0.08f, 0},
                               Tune{"horn", {350, 440}, 2, 0.35f, 0.1f, 0}};
    constexpr float edge = 0.005f;  // seconds, without which a note would click
    const auto* tune = std::ranges::find(tunes, name, &Tune::name);
    if (tune == tunes.end()) return {};
    const float period = tune->seconds + tune->rest;
    std::vector<float> clip(static_cast<std::size_t>(period * Synth::rate) * tune->notes);
    std::array<float, 2> phases{};
    for (std::size_t i = 0; i < clip.size(); ++i) {
        const float time = std::fmod(static_cast<float>(i) / Synth::rate, period);
        clip[i] = 0.4f * std::clamp(std::min(time, tune->seconds - time) / edge, 0.0f, 1.0f) *
                  std::exp(-tune->decay * time) *
                  (std::sin(advance(phases[0], tune->hertz[0])) +
                   std::sin(advance(phases[1], tune->hertz[1])));
    }
    return clip;
}

void Synth::play(std::span<float> samples) {
    constexpr float following = 20.0f / rate;
    for (float& sample : samples) {
        for (float Noises::*part : {&Noises::volume, &Noises::revs, &Noises::throttle,
                                    &Noises::speed, &Noises::skid, &Noises::horn})
            now_.*part = std::lerp(now_.*part, wanted_.*part, following);
        const float hiss = random_.between(-1, 1);
        rumble_ = std::lerp(rumble_, hiss, 0.02f + now_.speed / 700);
        crash_ = std::max(crash_ * (1 - 9.0f / rate) - 1e-7f, 0.0f);

        const float road = rumble_ * std::min(now_.speed / 25, 1.0f) * 0.7f;
        const float tyres = std::sin(advance(squeal_, 880 + 900 * rumble_)) *
                            std::clamp((now_.skid - 0.8f) / 5, 0.0f, 1.0f) * 0.14f;
        const float blow =
            crash_ * (0.7f * std::sin(advance(thud_, 45 + 40 * crash_)) + 0.6f * hiss * crash_);
        const float horn = 0.2f * now_.horn *
                           (std::tanh(4 * std::sin(advance(low_horn_, 405))) +
                            std::tanh(4 * std::sin(advance(high_horn_, 505))));
        const float clip = played_ < clip_.size() ? clip_[played_++] : 0;
        sample =
            std::tanh(engine(hiss) + road + tyres + blow + horn + clip) * now_.volume * now_.volume;
    }
}

/// A V8: eight firings in two turns of the crank, a little uneven, through a silencer that the
/// throttle opens.
float Synth::engine(float hiss) {
    const float cycle = advance(crank_, (700 + 4100 * now_.revs) / 120);
    const float firing = std::pow(0.5f + 0.5f * std::sin(8 * cycle), 3.0f) *
                             (1 + 0.35f * std::sin(3 * cycle) + 0.25f * hiss) -
                         0.31f;
    muffled_ =
        std::lerp(muffled_, firing + 0.2f * std::sin(4 * cycle), 0.035f + 0.1f * now_.throttle);
    return muffled_ * (0.35f + 0.25f * now_.throttle + 0.15f * now_.revs);
}

}  // namespace malecon
