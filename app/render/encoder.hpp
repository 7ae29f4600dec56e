// Makes an MP4 film, by feeding pictures to the program ffmpeg through a pipe.
#pragma once

#include <glm/vec2.hpp>
#include <malecon/os/os.hpp>

#include <span>

#include "base/temporary_folder.hpp"

namespace malecon {

/// All throw InputError.
class Encoder {
public:
    Encoder(glm::ivec2 size, int fps);

    /// As `read_pixels` gives them.
    void add(std::span<const std::uint8_t> pixels);
    void save_as(const std::filesystem::path& path);

private:
    TemporaryFolder folder_;
    std::optional<os::Process> ffmpeg_;
};

}  // namespace malecon
