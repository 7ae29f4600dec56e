#pragma once

#include <glm/common.hpp>
#include <malecon/engine/frame.hpp>
#include <malecon/engine/style.hpp>
#include <malecon/session/options.hpp>

#include "base/named.hpp"

namespace malecon {

enum class Quality : std::uint8_t {
    low,   // for software OpenGL
    high,  // multisampled, with wider and softer shadows
};

constexpr Names<std::optional<Quality>, 3> quality_names{
    {{"auto", std::nullopt}, {"low", Quality::low}, {"high", Quality::high}}};

constexpr float default_horizon = 18'000;  // metres

/// What a user may ask of any picture.
struct PictureOptions {
    glm::ivec2 size{1280, 720};
    std::optional<Quality> quality;  // by default, to suit the machine
    std::filesystem::path models;    // empty for our own
    bool xray = false;
    float horizon = default_horizon;
    /// The share of `size` at which the 3D picture is drawn. Without one, a window chooses it as it
    /// goes, and a shot has 1.
    std::optional<float> scale{};
};

/// Radians, in a view that is drawn so many pixels high.
inline float pixel_angle_of(const View& view, int height) {
    return 2 * std::tan(view.fov_y / 2) / static_cast<float>(height);
}

/// All that the renderer draws.
struct Picture {
    struct Player {
        Car car;
        glm::vec2 lean;  // as PlayerCar has it
        bool is_cockpit_shown;
        float rpm;
        bool has_main_beam;
    };

    std::vector<View> views;  // as `layout` says
    std::span<const ObjectId> objects;
    std::span<const Car> cars;
    std::span<const Craft> craft;
    Tick tick = 0;
    float lag = 0;  // seconds by which the picture is earlier than the cars' poses
    float hour = default_hour;
    std::optional<Player> player{};
    std::span<const Car> people{};
    Weather weather = Weather::clear;
    bool is_culled =
        false;  // so that the parts of an object which are out of view may be left out too
    std::span<const Car> props{};
    std::span<const LightShift> light_shifts{};
    ViewLayout layout{};
    Fade fade{};
    const Sky* sky = nullptr;  // in place of that of the city's style

    /// What `of` gives for its weather, blended with what it gives for any that is fading.
    template <class Of>
    auto by_weather(Of of) const {
        return glm::mix(of(weather), of(fade.from), fade.left);
    }
    float share_of(Weather some) const {
        return by_weather([&](Weather one) { return one == some ? 1.0f : 0.0f; });
    }

    /// Seconds, which begin again each hour so that a float keeps them finely.
    float clock() const { return static_cast<float>(tick % to_ticks(3600)) * tick_seconds - lag; }
};

}  // namespace malecon
