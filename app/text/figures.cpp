#include "figures.hpp"

#include <fmt/format.h>

#include "measure_lines.hpp"

namespace malecon {
namespace {

constexpr std::uint32_t grey = 0x8a97a6;
constexpr std::uint32_t teal = 0x1fa8a0;
constexpr std::uint32_t amber = 0xf0a020;
constexpr std::uint32_t red = 0xe5483f;
constexpr std::uint32_t blue = 0x5585e8;

std::optional<std::uint32_t> colour_of(DriverEvent event) {
    if (event == DriverEvent::hazard_seen) return amber;
    if (event == DriverEvent::braking_begun) return blue;
    return event <= DriverEvent::wrong_way ? std::optional(red) : std::nullopt;
}

/// 1, 2 or 5 times a power of ten, of which some five make up `most`.
float step_for(float most) {
    const float power = std::pow(10.0f, std::floor(std::log10(most / 3)));
    for (const float times : {1.0f, 2.0f})
        if (most / (times * power) <= 7) return times * power;
    return 5 * power;
}

/// Calls `mark` for round numbers from 0 up to `most`.
void for_each_step(float most, const std::function<void(float)>& mark) {
    const float step = step_for(most);
    for (int i = 0; static_cast<float>(i) * step <= most; ++i) mark(static_cast<float>(i) * step);
}

using PlaceOf = std::function<glm::vec2(Tick)>;

std::vector<glm::vec2> course_of(const Timeline& timeline, const PlaceOf& place_of) {
    constexpr Tick most_points = 400;
    std::vector<glm::vec2> points;
    const Tick stride = 1 + (timeline.end() - timeline.first) / most_points;
    for (Tick tick = timeline.first; tick < timeline.end(); tick += stride)
        points.push_back(place_of(tick));
    return points;
}

void add_drive(Plot& figure, const Timeline& timeline, const PlaceOf& place_of) {
    figure.strokes.push_back({course_of(timeline, place_of), teal, 2.2f});
    for (const auto& [tick, kind] : timeline.events)
        if (const std::optional<std::uint32_t> colour = colour_of(kind))
            figure.dots.push_back(
                {place_of(tick), *colour,
                 fmt::format("{}, {:.2f} s", say(term_for(kind).words), to_seconds(tick)),
                 kind == DriverEvent::braking_begun ? 3 : 4.5f});
}

}  // namespace

Plot route_figure(const DriveResults& results, glm::vec2 size) {
    constexpr float margin = 25;  // metres
    const Timeline& timeline = results.timeline;
    Plot figure{size};
    if (timeline.moments.empty()) return figure;
    Rect area;
    for (const Timeline::Moment& moment : timeline.moments) area.add(moment.place);
    const glm::vec2 fit = size / (area.max - area.min + 2 * margin);
    const float scale = std::min(fit.x, fit.y);
    const auto on_page = [&](glm::vec2 place) {
        return size / 2.0f + (place - (area.min + area.max) / 2.0f) * glm::vec2(scale, -scale);
    };
    for (const Polyline& road : results.roads) {
        Plot::Stroke stroke{{}, grey, std::clamp(8 * scale, 1.0f, 7.0f), 0.3f};
        for (const glm::vec3 point : road) stroke.points.push_back(on_page(point));
        if (bounds_of(stroke.points).overlaps({{}, size}))
            figure.strokes.push_back(std::move(stroke));
    }
    add_drive(figure, timeline, [&](Tick tick) { return on_page(timeline.at(tick).place); });
    figure.labels.push_back(
        {on_page(timeline.moments.front().place) + glm::vec2(7, 0), 0, say("start", "salida")});
    const float metres = step_for(size.x / scale);
    figure.strokes.push_back({{{6, size.y - 6}, {6 + metres * scale, size.y - 6}}, grey, 1.5f});
    figure.labels.push_back({{6, size.y - 15}, 0, fmt::format("{} m", metres)});
    return figure;
}

Plot speed_figure(const DriveResults& results, glm::vec2 size) {
    const Timeline& timeline = results.timeline;
    Plot figure{size};
    if (timeline.moments.empty()) return figure;
    float top = 20;  // km/h
    for (const Timeline::Moment& moment : timeline.moments)
        top = std::max(top,
                       1.1f * std::max(std::abs(moment.speed), moment.limit) / kilometres_per_hour);
    const float seconds = to_seconds(timeline.end());
    const Rect plot{{28, 20}, size - glm::vec2(22, 18)};
    const auto on_page = [&](float time, float km_per_hour) {
        return glm::mix(plot.min, plot.max, glm::vec2(time / seconds, 1 - km_per_hour / top));
    };
    for_each_step(top, [&](float speed) {
        figure.strokes.push_back({{on_page(0, speed), on_page(seconds, speed)}, grey, 1, 0.25f});
        figure.labels.push_back(
            {on_page(0, speed) - glm::vec2(5, 0), 1, fmt::format("{:g}", speed)});
    });
    for_each_step(seconds, [&](float time) {
        figure.labels.push_back(
            {on_page(time, 0) + glm::vec2(0, 10), 0.5f, fmt::format("{:g} s", time)});
    });
    figure.labels.push_back({{2, 7}, 0, "km/h"});

    float before = 0;
    for (Tick tick = timeline.first; tick < timeline.end(); ++tick) {
        const float limit = timeline.at(tick).limit;
        const glm::vec2 place = on_page(to_seconds(tick), limit / kilometres_per_hour);
        if (limit != std::exchange(before, limit) && limit > 0)
            figure.strokes.push_back({{place, place}, red, 1.5f, 0.7f});
        if (limit > 0) figure.strokes.back().points.back() = place;
    }
    add_drive(figure, timeline, [&](Tick tick) {
        return on_page(to_seconds(tick), std::abs(timeline.at(tick).speed) / kilometres_per_hour);
    });
    return figure;
}

Plot key_figure(float width) {
    Plot figure{{width, 18}};
    const std::array entries{std::pair(amber, say("hazard seen", "peligro visto")),
                             std::pair(blue, say("braking", "frenada")),
                             std::pair(red, say("fault", "falta"))};
    float x = 8;
    for (const auto& [colour, words] : entries) {
        figure.dots.push_back({{x, 9}, colour, words});
        figure.labels.push_back({{x + 9, 9}, 0, words});
        x += width * (colour == amber ? 0.3f : 0.22f);
    }
    figure.strokes.push_back({{{x - 6, 9}, {x + 6, 9}}, red, 1.5f, 0.7f});
    figure.labels.push_back({{x + 10, 9}, 0, say("limit", "límite")});
    return figure;
}

Plot dot_figure(std::span<const Group> groups, float width) {
    constexpr float row = 44;
    constexpr float edge = 14;
    double most = 1e-3;
    for (const Group& group : groups)
        for (const auto& [whose, value] : group.values) most = std::max(most, 1.1 * value);
    const float bottom = row * static_cast<float>(groups.size());
    const auto x_of = [&](double value) {
        return std::lerp(edge, width - edge, static_cast<float>(value / most));
    };
    Plot figure{{width, bottom + 20}};
    for_each_step(static_cast<float>(most), [&](float value) {
        figure.strokes.push_back({{{x_of(value), 0}, {x_of(value), bottom}}, grey, 1, 0.25f});
        figure.labels.push_back({{x_of(value), bottom + 10}, 0.5f, fmt::format("{:g}", value)});
    });
    for (float y = 0; const auto& [name, values] : groups) {
        double sum = 0;
        for (int i = 0; const auto& [whose, value] : values) {
            sum += value;
            figure.dots.push_back({{x_of(value), y + 25 + 4 * static_cast<float>(i++ % 3)},
                                   teal,
                                   fmt::format("{}: {:.3g}", whose, value),
                                   3.5f});
        }
        figure.labels.push_back({{edge + 4, y + 9}, 0, name});
        if (const float mean = x_of(sum / std::max<double>(static_cast<double>(values.size()), 1));
            !values.empty())
            figure.strokes.push_back({{{mean, y + 18}, {mean, y + 40}}, amber, 2.5f});
        y += row;
    }
    return figure;
}

}  // namespace malecon
