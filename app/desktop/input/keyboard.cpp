#include "keyboard.hpp"

namespace malecon {

std::optional<Lever> lever_of_key(const SDL_Event& event) {
    if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return std::nullopt;
    for (std::size_t i = 0; i < lever_keys.size(); ++i)
        if (lever_keys[i].key == event.key.keysym.scancode) return static_cast<Lever>(i);
    return std::nullopt;
}

std::optional<Action> Keyboard::handle(const SDL_Event& event) {
    if (event.type == SDL_KEYUP) held_.reset(event.key.keysym.scancode);
    if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return std::nullopt;
    const SDL_Scancode key = event.key.keysym.scancode;
    held_.set(key);
    tapped_.set(key);
    for (const Binding& binding : bindings)
        if (binding.key == key) return binding.action;
    return std::nullopt;
}

Input Keyboard::take_input() {
    const auto down = held_ | tapped_;
    tapped_.reset();
    const auto either = [&](SDL_Scancode letter, SDL_Scancode arrow) {
        return down[letter] || down[arrow] ? 1.0f : 0.0f;
    };
    const bool looks_left = down[SDL_SCANCODE_Q];
    const bool looks_right = down[SDL_SCANCODE_E];
    const float aside = (looks_left ? look_aside : 0) - (looks_right ? look_aside : 0);
    return {{.throttle = either(SDL_SCANCODE_W, SDL_SCANCODE_UP),
             .brake = either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN),
             .steering = either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT) -
                         either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT),
             .handbrake = down[SDL_SCANCODE_SPACE],
             .horn = down[lever_keys[index_of(Lever::horn)].key]},
            down[SDL_SCANCODE_Z] || (looks_left && looks_right) ? look_back : aside};
}

glm::vec3 Keyboard::flight() const {
    const auto either = [&](SDL_Scancode one, SDL_Scancode other) {
        return held_[one] || held_[other] ? 1.0f : 0.0f;
    };
    return {either(SDL_SCANCODE_W, SDL_SCANCODE_UP) - either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN),
            either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT) - either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT),
            either(SDL_SCANCODE_E, SDL_SCANCODE_PAGEUP) -
                either(SDL_SCANCODE_Q, SDL_SCANCODE_PAGEDOWN)};
}

}  // namespace malecon
