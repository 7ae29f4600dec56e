// The measures are named and defined after SAE J2944, "Operational Definitions of Driving
// Performance Measures and Statistics".
#include <glm/trigonometric.hpp>

#include <numbers>

#include "examiner.hpp"
#include "timeline.hpp"

namespace malecon {
namespace {

using Moments = std::span<const Timeline::Moment>;

bool is_moving(const Timeline::Moment& moment) {
    constexpr float crawl = 2;  // metres a second
    return moment.speed >= crawl;
}

/// Whether the car passes from one lane to another between two ticks, or to or from none.
bool crosses_a_line(std::optional<float> offset_before, std::optional<float> offset) {
    constexpr float near_the_edge = 1.5f;  // metres
    return std::abs(offset_before.value_or(0) - offset.value_or(0)) > near_the_edge;
}

std::optional<float> sdlp_of(Moments moments) {
    constexpr std::size_t lane_change = to_ticks(3);  // to either side of the line
    std::vector<bool> is_changing(moments.size());
    for (std::size_t i = 1; i < moments.size(); ++i)
        if (crosses_a_line(moments[i - 1].lane_offset, moments[i].lane_offset))
            for (std::size_t near = i - std::min(i, lane_change);
                 near < std::min(i + lane_change, moments.size()); ++near)
                is_changing[near] = true;
    glm::dvec3 sums{};  // of 1, the offset and its square
    for (std::size_t i = 0; i < moments.size(); ++i)
        if (const std::optional<double> offset = moments[i].lane_offset;
            offset && is_moving(moments[i]) && !is_changing[i])
            sums += glm::dvec3(1, *offset, *offset * *offset);
    if (sums.x < 2) return std::nullopt;
    return std::sqrt(std::max(sums.z - sums.y * sums.y / sums.x, 0.0) / (sums.x - 1));
}

/// Markkula and Engström, "A Steering Wheel Reversal Rate Metric for Assessing Effects of Visual
/// and Cognitive Secondary Task Load", with their settings for visual load: a Butterworth filter of
/// the second order, and then each swing between two turning points that is wider than the gap.
std::optional<float> reversal_rate_of(Moments moments) {
    constexpr double cutoff = 0.6;  // hertz
    constexpr double gap = glm::radians(3.0);
    const double warp = std::tan(std::numbers::pi * cutoff / ticks_per_second);
    const double scale = 1 + std::numbers::sqrt2 * warp + warp * warp;
    const glm::dvec3 feed = glm::dvec3(1, 2, 1) * warp * warp / scale;
    const glm::dvec2 feedback =
        glm::dvec2(2 * (warp * warp - 1), 1 - std::numbers::sqrt2 * warp + warp * warp) / scale;

    const double moving = static_cast<double>(std::ranges::count_if(moments, is_moving));
    if (moving == 0) return std::nullopt;
    glm::dvec3 raw(moments.front().steering_wheel);
    glm::dvec2 smooth = raw;
    glm::dvec2 extremes = raw;  // the least and the most since the last reversal
    int direction = 0;
    int reversals = 0;
    for (const Timeline::Moment& moment : moments) {
        raw = {moment.steering_wheel, raw.x, raw.y};
        const double angle = glm::dot(feed, raw) - glm::dot(feedback, smooth);
        smooth = {angle, smooth.x};
        extremes = {std::min(extremes.x, angle), std::max(extremes.y, angle)};
        const bool turns_left = direction <= 0 && angle > extremes.x + gap;
        if (!turns_left && !(direction >= 0 && angle < extremes.y - gap)) continue;
        if (direction != 0 && is_moving(moment)) ++reversals;
        direction = turns_left ? 1 : -1;
        extremes = glm::dvec2(angle);
    }
    return reversals * 60.0 * ticks_per_second / moving;
}

/// From `first` up to `end`.
std::optional<Tick> first_event(const Timeline& timeline, DriverEvent kind, Tick first, Tick end) {
    for (auto event = std::ranges::lower_bound(timeline.events, first, {}, &Timeline::Event::tick);
         event != timeline.events.end() && event->tick < end; ++event)
        if (event->kind == kind) return event->tick;
    return std::nullopt;
}

/// Only the first press after a stimulus counts.
Detections detections_in(const Timeline& timeline) {
    constexpr Tick soonest = to_ticks(0.1f);
    constexpr Tick latest = to_ticks(2.5f);
    Detections detections;
    Tick total = 0;
    for (const auto& [tick, kind] : timeline.events) {
        if (kind != DriverEvent::stimulus) continue;
        const std::optional<Tick> press =
            first_event(timeline, DriverEvent::button, tick, tick + latest + 1);
        if (press || tick + latest < timeline.end()) ++detections.stimuli;
        if (!press || *press < tick + soonest) continue;
        ++detections.hits;
        total += *press - tick;
    }
    if (detections.hits > 0)
        detections.mean_time = to_seconds(total) / static_cast<float>(detections.hits);
    return detections;
}

Response first_response_of(const Reaction& reaction) {
    if (reaction.brake || reaction.steering)
        return reaction.brake && *reaction.brake <= reaction.steering.value_or(*reaction.brake)
                   ? Response::brake
                   : Response::steer;
    if (reaction.take_over) return Response::take_over;
    if (reaction.release) return Response::release;
    return reaction.button ? Response::button : Response::no_response;
}

/// What the driver did from first sight until the hazard was passed, another was seen, or it was
/// too late to count.
Reaction reaction_to(const Timeline::Encounter& encounter, const Timeline& timeline,
                     bool has_button) {
    constexpr float lightest_throttle = 0.05f;  // of the pedal's travel
    constexpr float swerve = glm::radians(10.0f);
    Reaction reaction = encounter.reaction;
    if (!reaction.seen) return reaction;
    const Tick seen = *reaction.seen;
    Tick end = std::min(seen + to_ticks(encounter.asks_to_take_over ? 12 : 5) + 1, timeline.end());
    end = std::min(end, encounter.passed.value_or(end));
    if (!encounter.asks_to_take_over)
        end = first_event(timeline, DriverEvent::hazard_seen, seen + 1, end).value_or(end);

    const auto time_until = [&](auto holds) -> std::optional<float> {
        for (Tick tick = seen + 1; tick < end; ++tick)
            if (const Timeline::Moment& moment = timeline.at(tick);
                !(encounter.asks_to_take_over && moment.is_on_autopilot) && holds(moment))
                return to_seconds(tick - seen);
        return std::nullopt;
    };
    const Timeline::Moment& then = timeline.at(seen);
    const bool was_braking = then.brake > lightest_brake && !encounter.asks_to_take_over;
    if (!was_braking)
        reaction.brake = time_until([](const auto& now) { return now.brake > lightest_brake; });
    if (encounter.asks_to_take_over)
        reaction.take_over = time_until([](const auto&) { return true; });
    else if (then.throttle > lightest_throttle)
        reaction.release =
            time_until([](const auto& now) { return now.throttle <= lightest_throttle; });
    reaction.steering = time_until([&](const auto& now) {
        return std::abs(now.steering_wheel - then.steering_wheel) > swerve;
    });
    if (const auto press = first_event(timeline, DriverEvent::button, seen + 1, end);
        press && has_button)
        reaction.button = to_seconds(*press - seen);
    reaction.response = was_braking ? Response::already_braking : first_response_of(reaction);
    return reaction;
}

}  // namespace

Assessment assess(const Timeline& timeline, std::vector<std::string> hazards) {
    Assessment assessment = timeline.extremes;
    assessment.sdlp = sdlp_of(timeline.moments);
    assessment.reversal_rate = reversal_rate_of(timeline.moments);
    assessment.detections = detections_in(timeline);
    for (const auto& [number, encounter] : timeline.encounters) {
        assessment.reactions.push_back(
            reaction_to(encounter, timeline, assessment.detections.stimuli == 0));
        if (const auto met = std::ranges::find(hazards, encounter.reaction.name);
            met != hazards.end())
            hazards.erase(met);
    }
    for (std::string& name : hazards) assessment.reactions.push_back({std::move(name)});
    std::ranges::stable_sort(assessment.reactions, {},
                             [](const Reaction& one) { return one.seen.value_or(~Tick{0}); });
    return assessment;
}

}  // namespace malecon
