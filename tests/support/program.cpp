#include "program.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <stb_image.h>
#include <sys/wait.h>

#include <cstring>
#include <set>

#include "scratch.hpp"

namespace malecon {
namespace {

nlohmann::json member_of(const std::string& json, const std::string& path) {
    return nlohmann::json::parse(json).at(nlohmann::json::json_pointer("/" + path));
}

}  // namespace

double Outcome::number(const std::string& path) const { return member_of(out, path); }
std::string Outcome::text(const std::string& path) const { return member_of(out, path); }

Outcome shell(const std::string& command) {
    const Scratch scratch;
    const int status = std::system(
        fmt::format("{} >'{}' 2>'{}'", command, scratch.path("out"), scratch.path("err")).c_str());
    return {WEXITSTATUS(status), read_file(scratch.path("out")), read_file(scratch.path("err"))};
}

Outcome on_a_display(const std::string& command) {
    // By default the server starts again whenever its last client leaves, and refuses any
    // meanwhile.
    return shell("env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 1280x720x24 -noreset' " +
                 command);
}

Outcome malecon(const std::string& arguments) {
    return shell(fmt::format("env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR '{}' {}",
                             MALECON_PROGRAM, arguments));
}

Image Image::read(const std::string& path) {
    Image image;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
        stbi_load(path.c_str(), &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (!bytes) throw std::runtime_error(path + " is not a picture");
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
    std::memcpy(image.pixels.data(), bytes.get(), 4 * image.pixels.size());
    return image;
}

double Image::share_unlike(const Image& other) const {
    double unlike = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i)
        unlike += pixels[i] != other.pixels.at(i) ? 1 : 0;
    return unlike / static_cast<double>(pixels.size());
}

std::size_t Image::colour_count() const { return std::set(pixels.begin(), pixels.end()).size(); }

}  // namespace malecon
