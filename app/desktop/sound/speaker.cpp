#include "speaker.hpp"

#include <SDL.h>

namespace malecon {

Speaker::Speaker() {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 || SDL_GetNumAudioDevices(0) == 0) return;
    SDL_AudioSpec wanted{};
    wanted.freq = Synth::rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 1024;
    wanted.userdata = &synth_;
    wanted.callback = [](void* synth, Uint8* bytes, int size) {
        static_cast<Synth*>(synth)->play({reinterpret_cast<float*>(bytes), size / sizeof(float)});
    };
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() { SDL_CloseAudioDevice(device_); }

void Speaker::hear(const Noises& noises) {
    SDL_LockAudioDevice(device_);
    synth_.hear(noises);
    SDL_UnlockAudioDevice(device_);
}

}  // namespace malecon
