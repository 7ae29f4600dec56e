// Makes an MP4 film, by feeding pictures to the program ffmpeg through a pipe.
#pragma once

#include <glm/vec2.hpp>
#include <sys/types.h>

#include <memory>
#include <span>

#include "base/temporary_folder.hpp"

namespace malecon {

/// All throw InputError.
class Encoder {
public:
    Encoder(glm::ivec2 size, int fps);
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() { wait(); }

    /// As `read_pixels` gives them.
    void add(std::span<const std::uint8_t> pixels);
    void save_as(const std::filesystem::path& path);

private:
    /// Ends the input, and returns whether ffmpeg has done well.
    bool wait();

    TemporaryFolder folder_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe_{nullptr, std::fclose};
    pid_t process_ = 0;
};

}  // namespace malecon
