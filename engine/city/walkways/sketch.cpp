#include "sketch.hpp"

#include <algorithm>

namespace malecon {

WalkwaySketch::WalkwaySketch(const Grid& grid, std::vector<SketchedWay> trunks)
    : ways_(std::move(trunks)) {
    std::vector<Rect> places(ways_.size());
    for (std::size_t i = 0; i < ways_.size(); ++i)
        for (const glm::vec2 point : ways_[i].line) places[i].add(point);
    trunk_index_ = {grid, std::move(places)};
}

std::optional<Joint> WalkwaySketch::nearest(glm::vec2 place, float within,
                                            std::size_t limit) const {
    std::optional<Joint> best;
    trunk_index_.for_each_in(Rect::around(place, within), [&](std::uint32_t number) {
        if (number >= limit || is_a_crossing(ways_[number].kind)) return;
        const Polyline& line = ways_[number].line;
        for (std::uint32_t i = 0; i + 1 < line.size(); ++i) {
            const glm::vec2 from = line[i];
            const glm::vec2 beside = nearest_on_segment(from, line[i + 1], place);
            if (glm::distance(beside, place) >= within) continue;
            within = glm::distance(beside, place);
            const float length = glm::distance(from, glm::vec2(line[i + 1]));
            const float share =
                std::round(glm::distance(from, beside) / length * std::ceil(length)) /
                std::ceil(length);
            if (share < 1)
                best = {number, i, share,
                        share == 0 ? line[i] : glm::mix(line[i], line[i + 1], share)};
            else if (i + 2 < line.size())
                best = {number, i + 1, 0, line[i + 1]};
            else
                best = {number, i, 1, line[i + 1]};
        }
    });
    return best;
}

void WalkwaySketch::add(Branch branch) {
    for (const std::optional<Joint>& joint : branch.joints)
        if (joint) cuts_.push_back(*joint);
    ways_.push_back(std::move(branch.way));
}

std::vector<SketchedWay> WalkwaySketch::take_ways() {
    // From the far end of each way, whose head is then left in its place.
    std::ranges::sort(cuts_, std::greater(),
                      [](const Joint& cut) { return std::tuple(cut.way, cut.piece, cut.share); });
    ways_.reserve(ways_.size() + cuts_.size());
    for (const Joint& cut : cuts_) {
        SketchedWay& way = ways_[cut.way];
        if (cut.point == way.line.front() || cut.point == way.line.back()) continue;
        const auto after = way.line.begin() + cut.piece + 1;
        Polyline tail{cut.point};
        tail.insert(tail.end(), after, way.line.end());
        way.line.erase(after, way.line.end());
        if (cut.share > 0) way.line.push_back(cut.point);
        ways_.push_back({std::move(tail), way.kind, way.crowd});
    }
    return std::move(ways_);
}

}  // namespace malecon
