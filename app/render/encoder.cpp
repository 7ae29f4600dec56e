#include "encoder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <utility>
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
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    pipe_.reset(fdopen(ends[1], "w"));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    const int error =
        posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error != 0)
        refuse_file("ffmpeg", "cannot be run: " + std::generic_category().message(error),
                    "Install it to make films");
}

void Encoder::add(std::span<const std::uint8_t> pixels) {
    if (std::fwrite(pixels.data(), 1, pixels.size(), pipe_.get()) != pixels.size())
        throw InputError(ffmpeg_failed);
}

void Encoder::save_as(const std::filesystem::path& path) {
    if (!wait()) throw InputError(ffmpeg_failed);
    std::ifstream film(folder_ / film_name, std::ios::binary);
    OutputFile file(path);
    std::string piece(1 << 20, '\0');
    while (film.read(piece.data(), std::ssize(piece)).gcount() > 0)
        file.write(std::string_view(piece).substr(0, film.gcount()));
    file.publish();
}

bool Encoder::wait() {
    pipe_.reset();
    int status = -1;
    if (process_ != 0) waitpid(std::exchange(process_, 0), &status, 0);
    return status == 0;
}

}  // namespace malecon
