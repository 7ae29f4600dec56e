#pragma once

#include <SDL_audio.h>

#include <filesystem>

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
    void announce(std::vector<float> clip);

private:
    Synth synth_;
    SDL_AudioDeviceID device_ = 0;  // SDL ignores calls on 0
};

/// A WAV file, as the synthesiser takes it. Throws InputError.
std::vector<float> read_clip(const std::filesystem::path& path);

}  // namespace malecon
