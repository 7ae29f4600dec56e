#include "speaker.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <memory>

#include "base/refusal.hpp"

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

void Speaker::announce(std::vector<float> clip) {
    SDL_LockAudioDevice(device_);
    synth_.announce(std::move(clip));
    SDL_UnlockAudioDevice(device_);
}

std::vector<float> read_clip(const std::filesystem::path& path) {
    SDL_AudioSpec spec{};
    Uint8* bytes = nullptr;
    Uint32 size = 0;
    const bool is_read = SDL_LoadWAV(path.c_str(), &spec, &bytes, &size) != nullptr;
    const std::unique_ptr<Uint8, decltype(&SDL_FreeWAV)> wav(bytes, SDL_FreeWAV);
    const std::unique_ptr<SDL_AudioStream, decltype(&SDL_FreeAudioStream)> stream(
        is_read ? SDL_NewAudioStream(spec.format, spec.channels, spec.freq, AUDIO_F32SYS, 1,
                                     Synth::rate)
                : nullptr,
        SDL_FreeAudioStream);
    if (!stream || SDL_AudioStreamPut(stream.get(), bytes, static_cast<int>(size)) != 0)
        refuse_file(path, fmt::format("cannot be played: {}", SDL_GetError()),
                    "Save it as a WAV file of plain PCM");
    SDL_AudioStreamFlush(stream.get());
    const int available = SDL_AudioStreamAvailable(stream.get());
    std::vector<float> clip(available / sizeof(float));
    SDL_AudioStreamGet(stream.get(), clip.data(), available);
    return clip;
}

}  // namespace malecon
