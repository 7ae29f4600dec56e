#include "lighting.hpp"

#include "render/textures.hpp"

namespace malecon {
namespace {

void aim_headlamps(const Program& program, const std::optional<Picture::Player>& player,
                   glm::vec3 eye) {
    const Pose driver = player ? player->car.pose : Pose{};
    const glm::vec2 aim = player ? driver.forward() : glm::vec2();
    const float slope = player ? player->car.slope : 0;
    program.set("headlamps", driver.position +
                                 glm::vec3(aim * 2.6f, player ? 0.3f + 2.6f * slope : -1000) - eye);
    program.set("headlamps_aim", glm::vec3(aim, slope));
    program.set("headlamps_reach", player && player->has_main_beam ? 60.0f : 17.3f);
}

}  // namespace

Lighting::Lighting(const City& city, Quality quality, float horizon)
    : city_(city),
      quality_(quality),
      horizon_(horizon),
      lamps_(city, quality == Quality::high ? 512 : 256) {}

void Lighting::update(const Picture& picture, MeshStore& meshes) {
    const Sky& sky = picture.sky != nullptr ? *picture.sky : city_.style.sky;
    daylight_ = Daylight::at(sky, picture.hour, picture.weather);
    for (glm::vec3 Daylight::*colour : {&Daylight::sunlight, &Daylight::skylight, &Daylight::zenith,
                                        &Daylight::horizon, &Daylight::sun_glow})
        daylight_.*colour = picture.by_weather(
            [&](Weather weather) { return Daylight::at(sky, picture.hour, weather).*colour; });
    horizon_now_ = picture.by_weather([&](Weather weather) { return horizon_in(weather); });
    murk_ = 0.8f * (picture.share_of(Weather::rain) + picture.share_of(Weather::fog));
    is_sunny_ = picture.share_of(Weather::clear) > 0;
    is_wet_ = picture.share_of(Weather::rain) > 0.5f;
    const glm::vec3 eye = picture.views.front().eye;
    if (is_night()) return lamps_.update(eye);
    if (!has_shadows()) return;
    if (shadows_.empty()) {
        if (quality_ == Quality::low) {
            shadows_.emplace_back(city_, "light_map", 1, 2560, 208, !is_dithered(quality_));
        } else {
            shadows_.emplace_back(city_, "light_map", 1, 4096, 512, true);
            shadows_.emplace_back(city_, "middle_map", 4, 2048, 128, true);
            shadows_.emplace_back(city_, "near_map", 5, 2048, 32, true);
        }
    }
    for (ShadowMap& map : shadows_) map.update(eye, daylight_.to_sun, meshes);
}

float Lighting::horizon_in(Weather weather) const {
    constexpr std::array shares{1.0f, 0.6f, 0.28f, 0.0f};  // by weather
    if (city_.ground().is_flat() || weather == Weather::fog) return 0;
    return std::max(horizon_ * shares.at(index_of(weather)) / std::max(daylight_.haze, 1.0f),
                    longest_range);
}

/// Among hills it must match what the air takes from the far land.
float Lighting::haze_in(Weather weather, float range) const {
    constexpr std::array on_the_flat{0.22f, 0.3f, 0.55f, 1.0f};  // by weather
    const float horizon = horizon_in(weather);
    const float thickness = weather == Weather::fog ? 1 : daylight_.haze;
    return std::min(
        horizon > 0 ? 1.2f * range / horizon : thickness * on_the_flat.at(index_of(weather)), 1.0f);
}

std::string Lighting::defines() const {
    std::string defines;
    if (is_night()) defines += "#define NIGHT\n";
    if (has_shadows()) defines += "#define SUN\n";
    if (is_wet_) defines += "#define WET\n";
    if (quality_ == Quality::high) defines += "#define HIGH\n";
    if (is_dithered(quality_)) defines += "#define SOFTWARE\n";
    if (!city_.ground().is_flat()) defines += "#define HILLS\n";
    return defines;
}

void Lighting::use(const Program& program, const Picture& picture, std::size_t view) const {
    const View& camera = picture.views[view];
    program.use(camera, picture.layout.is_mirror(view));
    const float range = picture.views.front().range;  // a mirror's may be shorter
    const float haze = picture.by_weather([&](Weather weather) { return haze_in(weather, range); });
    program.set("haze", haze * camera.range / range);
    program.set("clock", picture.clock());
    program.set("to_sun", daylight_.to_sun);
    program.set("sunlight", daylight_.sunlight);
    program.set("skylight", daylight_.skylight);
    program.set("zenith", daylight_.zenith);
    program.set("horizon", daylight_.horizon);
    program.set("sun_glow", daylight_.sun_glow);
    program.set("night", daylight_.night);
    program.set("tick", static_cast<int>(picture.tick));
    if (is_night()) {
        aim_headlamps(program, picture.player, camera.eye);
        return lamps_.apply(program, camera.eye);
    }
    if (!has_shadows()) return;
    for (const ShadowMap& map : shadows_) map.apply(program, camera.eye);
}

}  // namespace malecon
