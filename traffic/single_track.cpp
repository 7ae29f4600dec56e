#include "single_track.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace malecon {

std::vector<RoadSpan> narrows_of(const RoadSpan& span) {
    constexpr float passing_place = 16;  // metres, which hold two cars
    constexpr float usual_spacing = 90;
    const float length = span.end - span.start - passing_place;
    const int count = std::max(static_cast<int>(std::lround(length / usual_spacing)), 1);
    const float spacing = length / static_cast<float>(count);
    std::vector<RoadSpan> narrows;
    for (int i = 0; i < count && spacing - passing_place > 2.5f * narrows_taper; ++i) {
        const float start = span.start + static_cast<float>(i) * spacing;
        narrows.push_back({start + passing_place, start + spacing});
    }
    return narrows;
}

Polyline single_track_lane(const Polyline& centre, float offset) {
    constexpr float spacing_of_points = 2;  // metres
    const std::vector<RoadSpan> narrows = narrows_of({0, length_of(centre)});
    const Polyline parted = offset_left(centre, offset);
    auto narrow = narrows.begin();
    const auto share_parted_at = [&](float metres) {
        while (narrow != narrows.end() && narrow->end < metres) ++narrow;
        if (narrow == narrows.end()) return 1.0f;
        const float within = std::min(metres - narrow->start, narrow->end - metres);
        return 1 - glm::smoothstep(0.0f, narrows_taper, within);
    };

    Polyline lane;
    float passed = 0;
    for (std::size_t i = 1; i < centre.size(); ++i) {
        const float length = glm::distance(glm::vec2(centre[i - 1]), glm::vec2(centre[i]));
        const int steps = 1 + static_cast<int>(length / spacing_of_points);
        for (int step = 0; step < steps; ++step) {
            const float along = static_cast<float>(step) / static_cast<float>(steps);
            lane.push_back(glm::mix(glm::mix(centre[i - 1], centre[i], along),
                                    glm::mix(parted[i - 1], parted[i], along),
                                    share_parted_at(passed + along * length)));
        }
        passed += length;
    }
    lane.push_back(parted.back());
    return lane;
}

}  // namespace malecon
