#include "recorded_signals.hpp"

namespace malecon {

std::vector<RecordedSignal> signals_of(const Streets& city) {
    std::vector<RecordedSignal> signals;
    for (std::uint32_t i = 0; i < city.network.lanes().size(); ++i)
        if (const Signal& signal = city.network.lane(LaneId{i}).signal; signal.exists()) {
            const std::span<const LanePoint> points = city.network.points(LaneId{i});
            signals.push_back({points.front().pose.position, points.back().pose.position, signal});
        }
    return signals;
}

void retime_signals(Streets& city, std::span<const RecordedSignal> recorded) {
    constexpr float farthest = 12;  // metres, for the two ends together
    for (const RecordedSignal& one : recorded) {
        std::optional<LaneId> nearest;
        float least = farthest;
        city.lane_index.for_each_in(Rect::around(one.from, farthest), [&](std::uint32_t lane) {
            const std::span<const LanePoint> points = city.network.points(LaneId{lane});
            const float gap = glm::distance(points.front().pose.position, one.from) +
                              glm::distance(points.back().pose.position, one.to);
            if (gap >= least || !city.network.lane(LaneId{lane}).is_turn) return;
            least = gap;
            nearest = LaneId{lane};
        });
        if (nearest) city.network.retime(*nearest, one.signal);
    }
}

}  // namespace malecon
