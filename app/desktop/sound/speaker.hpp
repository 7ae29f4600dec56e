#pragma once

#include <SDL_audio.h>

#include "synth.hpp"

namespace malecon {

/// Plays the synthesiser on the sound card. Where there is none, it is silent.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    void hear(const Noises& noises);

private:
    Synth synth_;
    SDL_AudioDeviceID device_ = 0;  // SDL ignores calls on 0
};

}  // namespace malecon
