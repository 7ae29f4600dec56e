#include "encoder.hpp"

#include <fmt/format.h>

#include <fstream>
#include <vector>

#include "base/output_file.hpp"

namespace malecon {
namespace {

constexpr const char* film_name = "film.mp4";
constexpr const char* ffmpeg_failed =
    "ffmpeg could not make the film. It needs the encoder libx264, and room in TMPDIR.";

}  // namespace

Encoder::Encoder(glm::ivec2 size, int fps) {
    // Players want an even size, and colours of the kind yuv420p.
    std::vector<std::string> words{"ffmpeg",
                                   "-loglevel",
                                   "error",
                                   "-f",
                                   "rawvideo",
                                   "-pixel_format",
                                   "rgb24",
                                   "-video_size",
                                   fmt::format("{}x{}", size.x, size.y),
                                   "-framerate",
                                   fmt::to_string(fps),
                                   "-i",
                                   "-",
                                   "-vf",
                                   "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2",
                                   "-c:v",
                                   "libx264",
                                   "-preset",
                                   "veryfast",
                                   "-crf",
                                   "20",
                                   "-pix_fmt",
                                   "yuv420p",
                                   "-movflags",
                                   "+faststart",
                                   "file:" + (folder_ / film_name).string()};
    try {
        ffmpeg_.emplace(std::move(words), os::Process::Setting{.is_fed = true});
    } catch (const std::system_error& error) {
        refuse_file("ffmpeg", "cannot be run: " + error.code().message(),
                    "Install it to make films");
    }
}

void Encoder::add(std::span<const std::uint8_t> pixels) {
    if (std::fwrite(pixels.data(), 1, pixels.size(), ffmpeg_->input()) != pixels.size())
        throw InputError(ffmpeg_failed);
}

void Encoder::save_as(const std::filesystem::path& path) {
    if (ffmpeg_->wait().has_failed) throw InputError(ffmpeg_failed);
    std::ifstream film(folder_ / film_name, std::ios::binary);
    OutputFile file(path);
    std::string piece(1 << 20, '\0');
    while (film.read(piece.data(), std::ssize(piece)).gcount() > 0)
        file.write(std::string_view(piece).substr(0, film.gcount()));
    file.publish();
}

}  // namespace malecon
