#include <tbb/parallel_for.h>

#include "city/ground/noise.hpp"
#include "sierra.hpp"

namespace malecon::hill_country {
namespace {

constexpr float bay_x = 2300;

float bump(float offset, float width) { return std::exp(-offset * offset / (width * width)); }

/// From 0 to about 1, with sharp crests that grow rougher toward their tops.
float peaks_at(glm::vec2 place) {
    const glm::vec2 bent = place + 420.0f * glm::vec2(noise_at(place, 1900), noise_at(place, 1901));
    float sum = 0;
    float weight = 0.6f;
    for (const float wavelength : {3400.0f, 1500.0f, 690.0f, 310.0f, 140.0f}) {
        const float crest = 1 - std::abs(noise_at(bent, wavelength));
        sum += weight * crest * crest;
        weight *= 0.25f + 0.27f * crest;
    }
    return sum;
}

HeightField surveyed(float reach, float spacing) {
    const int side = static_cast<int>(2 * reach / spacing) + 1;
    HeightField field{glm::vec2(-reach), spacing, {side, side}, {}};
    field.heights.resize(static_cast<std::size_t>(side) * side);
    tbb::parallel_for(0, side, [&](int y) {
        for (int x = 0; x < side; ++x)
            field[{x, y}] = std::round(16 * height_at(field.place_of({x, y}))) / 16;
    });
    return field;
}

/// Along the coast, `inland` metres from it.
Line shore_line(float west, float east, float inland) {
    constexpr float stride = 25;  // metres
    Line line;
    for (int i = 0; west + static_cast<float>(i) * stride <= east; ++i) {
        const float x = west + static_cast<float>(i) * stride;
        line.emplace_back(x, coast_y(x) + inland);
    }
    return line;
}

void add_sea_and_beaches(CityPlan& plan) {
    Ring sea = shore_line(-half_width, half_width, 0);
    std::ranges::reverse(sea);
    sea.insert(sea.end(), {{-half_width, -half_width}, {half_width, -half_width}});
    plan.areas.push_back({{{std::move(sea)}}, Cover::sea});
    for (const auto& [west, east] : {std::pair{bay_x - 1000, bay_x + 700}, {-2700.0f, -1700.0f}})
        for (Polygon& beach :
             Region::along(shore_line(west, east, 0), 42, Region::Corners::round).polygons())
            plan.areas.push_back({std::move(beach), Cover::sand});
}

Polygon blot(glm::vec2 middle, float radius) {
    Ring ring;
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const glm::vec2 way = way_at(static_cast<float>(degrees));
        const glm::vec2 rim = middle + way * radius;
        ring.push_back(middle +
                       way * radius *
                           (1 + 0.4f * noise_at(rim, radius) + 0.15f * noise_at(rim, radius / 3)));
    }
    return {{std::move(ring)}};
}

/// Woods climb to the tree line, and fields keep to the plain.
void add_woods_and_fields(CityPlan& plan, Random& random) {
    constexpr float tree_line = 800;  // metres
    for (int i = 0; i < 900; ++i) {
        const glm::vec2 middle{random.between(-1, 1) * half_width,
                               random.between(-0.3f, 1) * half_width};
        const float radius = random.between(90, 210) * (middle.y > 2000 ? 2.0f : 1.0f);
        if (middle.y - coast_y(middle.x) > 1.6f * radius && height_at(middle) < tree_line &&
            glm::distance(middle, town_middle()) > town_radius + 1.6f * radius)
            plan.areas.push_back({blot(middle, radius), Cover::wood});
    }
    for (int i = 0; i < 330; ++i) {
        const glm::vec2 middle{random.between(-3800, 3800), random.between(-2000, 200)};
        const glm::vec2 along = way_at(40 * noise_at(middle, 1500));
        const glm::vec2 length = along * random.between(50, 110);
        const glm::vec2 width = left_of(along) * random.between(35, 70);
        const float slope = std::abs(height_at(middle + length) - height_at(middle - length)) /
                            glm::length(2.0f * length);
        if (middle.y - coast_y(middle.x) > 220 && slope < 0.12f &&
            glm::distance(middle, town_middle()) > town_radius + 130)
            plan.areas.push_back({{{{middle - length - width, middle + length - width,
                                     middle + length + width, middle - length + width}}},
                                  random.chance(0.7f) ? Cover::field : Cover::park});
    }
}

}  // namespace

float coast_y(float x) {
    return -2000 + 150 * std::sin(x / 620) + 45 * noise_at({x, 0}, 380) -
           430 * bump(x - spur_x, 480) + 300 * bump(x - bay_x, 700);
}

float gorge_x(float y) { return 700 + 110 * std::sin(y / 400); }

glm::vec2 town_middle() { return {bay_x, coast_y(bay_x) + town_radius + 110}; }

float height_at(glm::vec2 place) {
    const float inland = place.y - coast_y(place.x);
    if (inland <= 0) {
        constexpr glm::vec2 island{300, -4600};
        return std::max(inland / 20, -8.0f) +
               230 * peaks_at(2.0f * place) *
                   bump(glm::length((place - island) * glm::vec2(0.5f, 1)), 420);
    }
    const auto from = [&](float start, float end) { return glm::smoothstep(start, end, inland); };
    const float to_town = glm::distance(place, town_middle());
    const float rolling = 40 + 21 * noise_at(place, 330) + 15 * noise_at(place, 150) +
                          5 * noise_at(place, 70) + 18 * noise_at(place, 900);
    const float plain = 7 * from(0, 80) + 40 * from(0, 1900) +
                        rolling * from(20, 330) * glm::smoothstep(400.0f, 800.0f, to_town);
    const float lowland = 1 - glm::smoothstep(-100.0f, 900.0f, place.y);
    const float spur = 105 * bump(place.x - spur_x, 240) * from(130, 800) * lowland;
    const float gorge =
        0.8f * plain * bump(place.x - gorge_x(place.y), 150) * from(200, 700) * lowland;
    const float scarp = 310 * glm::smoothstep(-250.0f, 1850.0f, place.y);
    const float wild =
        std::max(glm::smoothstep(2000.0f, 4600.0f, place.y),
                 0.6f * glm::smoothstep(3600.0f, 6000.0f, std::abs(place.x)) * from(0, 1500));
    return plain + 62 * bump(to_town, 290) * from(0, 200) + spur - gorge + scarp +
           (wild > 0 ? wild * 1450 * peaks_at(place) : 0);
}

void add_land(CityPlan& plan, Random& random) {
    plan.ground = {surveyed(half_width + 216, 32), surveyed(half_width + 18'000, 200)};
    add_sea_and_beaches(plan);
    add_woods_and_fields(plan, random);
}

}  // namespace malecon::hill_country
