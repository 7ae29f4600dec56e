#include "cues.hpp"

#include <glm/common.hpp>

#include <utility>

namespace malecon {

float Cues::Ramp::at(Tick now) const {
    return std::lerp(from, to, glm::smoothstep(0.0f, seconds, to_seconds(now - start)));
}

Cues::Cues(const Scenario& scenario) : scenario_(scenario), weather_(scenario.settings.weather) {
    for (const Cue& cue : scenario.cues)
        if (runs_.empty() || cue.is_independent)
            runs_.push_back({{&cue, 1}});
        else
            runs_.back().left = {runs_.back().left.data(), &cue + 1};
}

std::vector<const Cue*> Cues::give(const Situation& situation, bool is_on_autopilot,
                                   Settings& settings, Directions& directions) {
    now_ = situation.now;
    directions.sound.clear();
    directions.marker.clear();
    if (now_ >= prompt_ends_) directions.prompt = {};
    std::vector<const Cue*> fired;
    for (auto& [left, last] : runs_)
        for (; !left.empty() && situation.fires(left.front().when, {}, last);
             left = left.subspan(1), last = now_)
            begin(*fired.emplace_back(&left.front()), settings, directions);

    if (!is_on_autopilot) take_over_by_.reset();
    directions.take_over.reset();
    if (take_over_by_) directions.take_over = to_seconds(std::max(*take_over_by_, now_) - now_);
    if (hour_) directions.hour = hour_->at(now_);
    directions.fade = {weather_before_, fade_.at(now_)};
    hold_lights();
    return fired;
}

void Cues::begin(const Cue& cue, Settings& settings, Directions& directions) {
    if (cue.caption) directions.caption = *cue.caption;
    if (cue.shows_xray) directions.shows_xray = cue.shows_xray;
    settings.algorithm = cue.algorithm.value_or(settings.algorithm);
    settings.culling = cue.culling.value_or(settings.culling);
    settings.cars = cue.cars.value_or(settings.cars);
    if (cue.prompt) {
        directions.prompt = *cue.prompt;
        prompt_ends_ = now_ + to_ticks(cue.seconds);
    }
    if (!cue.sound.empty()) directions.sound = cue.sound;
    if (!cue.marker.empty())
        directions.marker.append(directions.marker.empty() ? "" : " ").append(cue.marker);
    if (cue.take_over) take_over_by_ = now_ + to_ticks(*cue.take_over);
    if (cue.light) set_light(*cue.light);

    const auto change = [&](std::optional<Ramp>& ramp, std::optional<float> first, float to) {
        ramp = {ramp ? ramp->at(now_) : first.value_or(to), to, now_, cue.seconds};
    };
    if (cue.hour) change(hour_, scenario_.hour, *cue.hour);
    if (cue.range) change(range_, scenario_.range, *cue.range);
    if (!cue.weather || cue.weather == weather_) return;
    // Going back to one that has not yet faded out, it turns round from where it is.
    fade_ = {cue.weather == weather_before_ ? 1 - fade_.at(now_) : 1, 0, now_, cue.seconds};
    weather_before_ = std::exchange(weather_, *cue.weather);
    settings.weather = weather_;
}

void Cues::set_light(const LightCue& cue) {
    constexpr Tick well_into_it = to_ticks(4);
    const Signal& signal = cue.signal;
    auto light = std::ranges::find(lights_, cue.junctions,
                                   [](const SetLight& one) { return one.cue->junctions; });
    if (light == lights_.end()) light = lights_.insert(light, {&cue});
    light->cue = &cue;
    light->held_at.reset();
    if (!cue.shows) return;

    const Tick red = signal.green + Signal::amber;
    Tick phase = signal.green;
    if (cue.shows == Light::green) light->held_at = phase = 1;
    if (cue.shows == Light::red) {
        light->held_at = std::min<Tick>(red + well_into_it, signal.cycle - 2);
        if (now_ == 1 || signal.light_at(now_ + light->shift) == Light::red)
            phase = *light->held_at;
    }
    light->shift = (phase + signal.cycle - signal.phase_at(now_)) % signal.cycle;
}

void Cues::hold_lights() {
    light_shifts_.clear();
    for (auto& [cue, shift, held_at] : lights_) {
        if (held_at && cue->signal.phase_at(now_ + shift) == *held_at + 1)
            shift = (shift + cue->signal.cycle - 1) % cue->signal.cycle;
        for (const JunctionId junction : cue->junctions) light_shifts_.push_back({junction, shift});
    }
}

float Cues::range_for(float clear_range) const {
    if (range_) clear_range = range_->at(now_);
    return std::lerp(range_in(weather_, clear_range), range_in(weather_before_, clear_range),
                     fade_.at(now_));
}

std::vector<const Trigger*> Cues::awaited() const {
    std::vector<const Trigger*> triggers;
    for (const Run& run : runs_)
        if (!run.left.empty()) triggers.push_back(&run.left.front().when);
    return triggers;
}

}  // namespace malecon
