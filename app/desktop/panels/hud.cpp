#include "hud.hpp"

#include <SDL_keyboard.h>
#include <fmt/format.h>

#include "desktop/input/keyboard.hpp"
#include "render/panes.hpp"
#include "scenario/measures/following.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

glm::vec2 size_of(Font style, const std::string& text) {
    return vec(font(style)->CalcTextSizeA(font_size(style), FLT_MAX, 0, text.c_str()));
}

/// `anchor` is the part of the text that goes at `place`: (0.5, 0.5) is its middle.
void write(Font style, glm::vec2 place, glm::vec2 anchor, const std::string& text, Ink colour) {
    ImGui::GetBackgroundDrawList()->AddText(font(style), font_size(style),
                                            im(place - size_of(style, text) * anchor), colour,
                                            text.c_str());
}

/// With a shadow, so that it reads over any picture.
void write(Font style, glm::vec2 place, glm::vec2 anchor, const std::string& text) {
    write(style, place + 1.0f, anchor, text, ink(colours::night, 200));
    write(style, place, anchor, text, ink(colours::text));
}

std::string in_local_units(float speed, const City& city) {
    return std::to_string(std::lround(
        std::abs(speed) / (city.has_limits_in_miles ? mile_per_hour : kilometres_per_hour)));
}

/// A road with no limit of its own has that of its class, which is round in kilometres.
float as_signed(float limit, const City& city) {
    constexpr float step = 5 * mile_per_hour;
    return city.has_limits_in_miles ? std::max(std::round(limit / step), 1.0f) * step : limit;
}

std::string name_of_gear(int gear) {
    return gear > 0 ? std::to_string(gear) : std::string(1, gear < 0 ? 'R' : 'N');
}

/// The lamps that tell of the indicators and the main beam, in a row from `place`.
void show_tell_tales(const DriverState& now, Tick tick, glm::vec2 place) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto at = [&](float x, float y) { return im(place + glm::vec2(x, y) * em()); };
    if (tick / to_ticks(0.4f) % 2 == 0) {
        if (now.car.lamps.left)
            list.AddTriangleFilled(at(0, 0), at(1, -0.6f), at(1, 0.6f), ink(0x35f09a));
        if (now.car.lamps.right)
            list.AddTriangleFilled(at(3.6f, 0), at(2.6f, 0.6f), at(2.6f, -0.6f), ink(0x35f09a));
    }
    if (now.controls.main_beam) list.AddCircleFilled(at(1.8f, 0), 0.45f * em(), ink(0x3f8cff));
}

/// As it is labelled on this user's keyboard.
std::string name_of(SDL_Scancode key) { return SDL_GetKeyName(SDL_GetKeyFromScancode(key)); }

}  // namespace

void show_credit(const City& city) {
    write(Font::small, screen() - glm::vec2(margin(), 0), {1, 1}, city.credit);
}

void show_render_scale(float scale) {
    const std::string text = fmt::format("3D {:.0f}%", 100 * scale);
    const glm::vec2 size = size_of(Font::small, text) + glm::vec2(em(), 0);
    const glm::vec2 corner(margin() + 13.6f * em(), screen().y - margin() - size.y);
    ImGui::GetBackgroundDrawList()->AddRectFilled(im(corner), im(corner + size),
                                                  ink(colours::night, 215), size.y / 2);
    write(Font::small, corner + size / 2.0f, {0.5f, 0.5f}, text, ink(colours::faint));
}

void show_hud(const Drive& drive) {
    constexpr float tolerance = 1.1f;
    const City& city = drive.session().city();
    const DriverState& now = drive.session().shown_driver();
    const Lane* lane = street_under(city, now.car.pose);

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const glm::vec2 half = glm::vec2(6.6f, 1.7f) * em();
    const glm::vec2 middle((now.layout.screens > 1 ? screen().x / 3 : 0) + margin() + half.x,
                           screen().y - margin() - half.y);
    list.AddRectFilled(im(middle - half), im(middle + half), ink(colours::night, 215), half.y);
    const bool is_speeding = lane != nullptr && now.car.speed > tolerance * lane->speed_limit;
    write(Font::large, middle + glm::vec2(1.3f * em(), 0), {1, 0.52f},
          in_local_units(now.car.speed, city),
          ink(is_speeding ? colours::expiring : colours::text));
    write(Font::small, middle + glm::vec2(1.6f, 0.55f) * em(), {0, 0.5f},
          city.has_limits_in_miles ? "mph" : "km/h", ink(colours::faint));
    if (!now.is_tour) {
        const glm::vec2 dial = middle + glm::vec2(half.x - half.y, 0);
        list.PathArcTo(im(dial), 1.1f * em(), 2.4f, 2.6f + 4.4f * now.revs);
        list.PathStroke(ink(colours::accent), ImDrawFlags_None, 0.2f * em());
        write(Font::text, dial, {0.5f, 0.5f}, name_of_gear(now.gear), ink(colours::text));
    }
    show_tell_tales(now, drive.session().frame().tick, middle + glm::vec2(half.x + em(), 0));
    if (now.is_on_autopilot)
        write(Font::small, middle + glm::vec2(1.6f, -0.5f) * em(), {0, 0.5f}, "AUTO",
              ink(colours::accent));
    if (drive.is_paused())
        write(Font::large, screen() / 2.0f, {0.5f, 2}, say("Paused", "En pausa"));
    if (lane == nullptr) return;

    const glm::vec2 sign = middle - glm::vec2(half.x - half.y, 0);
    list.AddCircleFilled(im(sign), 1.25f * em(), ink(0xd8342c));
    list.AddCircleFilled(im(sign), 0.95f * em(), ink(0xffffff));
    write(Font::text, sign, {0.5f, 0.52f}, in_local_units(as_signed(lane->speed_limit, city), city),
          ink(colours::night));
    write_any_text(city.network.road(lane->road).name, middle - half + glm::vec2(1, -0.3f) * em());
}

void show_mirror_frames(const DriverState& driver) {
    for (std::size_t i = driver.layout.screens; i < driver.views.size(); ++i)
        frame_viewport(pane_of(driver.views, driver.layout, i, {.size = pixels()}).shown,
                       ink(colours::night));
}

void show_help(bool is_whole) {
    begin_panel("Help", {1, 0});
    ImGui::PushFont(font(Font::small));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em() / 8});
    const auto row = [](const std::string& keys, Words help) {
        ImGui::TextColored(ImColor(ink(colours::accent)), "%s", keys.c_str());
        ImGui::SameLine(5.5f * em());
        ImGui::TextUnformatted(say(help));
    };
    const auto names = [](std::initializer_list<SDL_Scancode> keys) {
        std::string text;
        for (const SDL_Scancode key : keys) text += name_of(key).append(" ");
        return text;
    };
    row(names({SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D}),
        {"Drive; so do the arrows", "Conducir; también las flechas"});
    row(say("Space", "Espacio"), {"Handbrake", "Freno de mano"});
    row(names({SDL_SCANCODE_Q, SDL_SCANCODE_E, SDL_SCANCODE_Z}),
        {"Look left, right, back", "Mirar a los lados y atrás"});
    for (const Binding& binding : bindings) row(name_of(binding.key), binding.help);
    if (is_whole)
        for (const LeverKey& lever : lever_keys) row(name_of(lever.key), lever.help);
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::End();
}

}  // namespace malecon
