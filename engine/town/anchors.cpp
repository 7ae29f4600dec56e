#include "anchors.hpp"

#include "city/roads/streets.hpp"

namespace malecon {
namespace {

Line course_of(const CityPlan& plan, MapThing kind, std::size_t index) {
    return kind == MapThing::road ? line_of(plan.roads.roads[index].centre)
                                  : plan.props[index].line;
}

/// Under 1 if it fits.
float misfit_of(const CityPlan& plan, std::size_t index, const Anchor& anchor) {
    constexpr float slack = 2;  // metres by which a survey may move a thing
    if (anchor.kind == MapThing::road || anchor.kind == MapThing::prop) {
        const Foot foot = anchor.kind == MapThing::road
                              ? foot_on(plan.roads.roads[index].centre, anchor.at)
                              : foot_on(plan.props[index].line, anchor.at);
        return foot.gap / (2 * slack) + std::abs(std::sin(foot.heading - anchor.heading));
    }
    const Anchor own = anchor_of(plan, anchor.kind, index);
    const float apart = glm::distance(own.at, anchor.at) / (slack + 0.2f * std::sqrt(own.size));
    return apart + (anchor.size > 0 ? 2 * std::abs(own.size / anchor.size - 1) : 0);
}

}  // namespace

std::size_t count_of(const CityPlan& plan, MapThing kind) {
    return std::array{plan.buildings.size(), plan.roads.roads.size(), plan.trees.size(),
                      plan.areas.size(), plan.props.size()}
        .at(index_of(kind));
}

Anchor anchor_of(const CityPlan& plan, MapThing kind, std::size_t index) {
    if (kind == MapThing::tree) return {kind, plan.trees[index].position};
    if (kind == MapThing::area)
        return {kind, bounds_of(plan.areas[index].shape).centre(),
                area_of(plan.areas[index].shape)};
    if (kind == MapThing::building) {
        Rect bounds;
        float size = 0;
        for (const Solid& solid : plan.buildings[index].solids) {
            bounds.add(bounds_of(solid.footprint));
            size += area_of(solid.footprint);
        }
        return {kind, bounds.centre(), size};
    }
    const Line line = course_of(plan, kind, index);
    const glm::vec2 middle =
        (line[(line.size() - 1) / 2] + line[std::min((line.size() + 1) / 2, line.size() - 1)]) /
        2.0f;
    return {kind, middle, 0, foot_on(line, middle).heading};
}

std::optional<std::size_t> find_anchored(const CityPlan& plan, const Anchor& anchor) {
    std::optional<std::size_t> best;
    float least = 1;
    for (std::size_t i = 0; i < count_of(plan, anchor.kind); ++i)
        if (const float misfit = misfit_of(plan, i, anchor); misfit < least) {
            least = misfit;
            best = i;
        }
    return best;
}

std::optional<float> share_to_crossing(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec2 d) {
    const float across = cross(b - a, d - c);
    if (across == 0) return std::nullopt;
    const glm::vec2 shares = glm::vec2(cross(c - a, d - c), cross(c - a, b - a)) / across;
    return shares == glm::clamp(shares, 0.0f, 1.0f) ? std::optional(shares.x) : std::nullopt;
}

}  // namespace malecon
