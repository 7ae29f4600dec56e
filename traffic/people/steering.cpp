#include "steering.hpp"

#include <glm/geometric.hpp>
#include <malecon/traffic/footprint.hpp>

#include <bit>
#include <utility>

namespace malecon {
namespace {

constexpr std::array sides{-0.28f, -straying, 0.1f, 0.28f, straying};  // metres to the left
/// Metres between two middles, within which they may touch before the next look.
constexpr float touching_soon = 1;

/// Weighs up each side of the path.
class Outlook {
public:
    explicit Outlook(const Walker& walker) : walker_(walker) {
        for (std::size_t i = 0; i < sides.size(); ++i)
            costs_[i] = 0.03f * std::abs(sides[i] - walker.usual_side) +
                        0.05f * std::abs(sides[i] - walker.side);
    }

    /// `room` is the distance that their middles should keep.
    void add(glm::vec2 obstacle, float room, float weight) {
        const float ahead = glm::dot(obstacle - walker_.place, walker_.forward);
        if (ahead < -room || ahead > Neighbourhood::reach) return;
        const float left = glm::dot(obstacle - glm::vec2(walker_.anchor), walker_.left());
        for (std::size_t i = 0; i < sides.size(); ++i)
            costs_[i] +=
                weight * std::max(room - std::abs(left - sides[i]), 0.0f) * (3 - std::abs(ahead));
    }

    float best_side() const { return sides[std::ranges::min_element(costs_) - costs_.begin()]; }

private:
    const Walker& walker_;
    std::array<float, sides.size()> costs_{};
};

glm::vec2 push_off(glm::vec2 place, glm::vec2 obstacle, float room, glm::vec2 if_level) {
    const float gap = glm::distance(place, obstacle);
    if (gap >= room) return {};
    return (gap > 0 ? (place - obstacle) / gap : if_level) * (room - gap);
}

}  // namespace

void Neighbourhood::index(std::span<const Walker> walkers) {
    firsts_.assign(std::bit_ceil(2 * walkers.size() + 8), none);
    nexts_.resize(walkers.size());
    for (std::uint32_t slot = 0; slot < walkers.size(); ++slot)
        if (!walkers[slot].is_indoors)
            nexts_[slot] = std::exchange(firsts_[bucket_of(cell_at(walkers[slot].place))], slot);
}

void look_ahead(Walker& walker, std::span<const Walker> all, const Neighbourhood& neighbourhood,
                std::span<const Post> posts, Tick now) {
    constexpr float room = 2 * Walker::radius + 0.06f;  // metres
    constexpr float arms_length = 0.65f;
    constexpr float edging = 0.45f;  // metres a second, at which it gets past in the end
    constexpr float unyielding = 8;  // a post, against a person
    const Tick pushing_after = walker.claim ? 0 : to_ticks(1.2f);
    Outlook outlook(walker);
    walker.post.reset();
    float nearest = touching_soon;
    for (const Post& post : posts) {
        const glm::vec2 offset = post.middle - walker.place;
        if (glm::dot(offset, offset) > Neighbourhood::reach * Neighbourhood::reach) continue;
        const float gap = glm::length(offset);
        outlook.add(post.middle, post.radius + Walker::radius + 0.1f, unyielding);
        if (gap < nearest) walker.post = post;
        nearest = std::min(nearest, gap);
    }

    float allowed = walker.claim && walker.claim->is_in_haste ? Walker::running : walker.own_speed;
    bool is_in_line = false;
    walker.is_jostled = false;
    neighbourhood.for_each_near(walker.place, [&](std::uint32_t slot) {
        const Walker& other = all[slot];
        const glm::vec2 offset = other.place - walker.place;
        if (other.id == walker.id || glm::length(offset) > Neighbourhood::reach) return;
        walker.is_jostled = walker.is_jostled || glm::length(offset) < touching_soon;
        const float ahead = glm::dot(offset, walker.forward);
        if (other.party == walker.party && !walker.claim && ahead < 0 &&
            glm::dot(other.forward, walker.forward) > 0)  // it waits for a companion
            allowed = std::min(allowed, walker.own_speed + ahead / 4);
        const float leaving = other.speed * glm::dot(other.forward, walker.forward);
        if (leaving < walker.own_speed || ahead < arms_length) outlook.add(other.place, room, 1);
        if (ahead <= 0 || std::abs(glm::dot(offset, walker.left())) > 1.7f * Walker::radius) return;
        allowed = std::min(allowed, std::max(leaving, 0.0f) + 1.5f * (ahead - arms_length));
        is_in_line = is_in_line || (other.waiting_since != 0 && !walker.may_go_on);
    });
    walker.side = std::clamp(outlook.best_side(), -walker.leeway, walker.leeway);

    if (allowed >= edging || is_in_line)
        walker.held_up_since = 0;
    else if (walker.held_up_since == 0)
        walker.held_up_since = now;
    const bool pushes_on = walker.held_up_since != 0 && now - walker.held_up_since >= pushing_after;
    walker.wanted_speed = std::max(allowed, pushes_on ? edging : 0);
}

void jostle(Walker& walker, std::span<const Walker> all, const Neighbourhood& neighbourhood,
            float most) {
    glm::vec2 push{};
    if (walker.is_jostled)
        neighbourhood.for_each_near(walker.place, [&](std::uint32_t slot) {
            const Walker& other = all[slot];
            if (other.id == walker.id) return;
            const float aside = glm::dot(walker.place - other.place, walker.left()) > 0 ? 1 : -1;
            const glm::vec2 off =
                push_off(walker.place, other.place, 2 * Walker::radius, walker.left());
            // Sideways too, or two who meet head on would never get past each other.
            push += off + walker.left() * aside * glm::length(off);
        });
    if (walker.post) {
        const auto [middle, radius] = *walker.post;
        const glm::vec2 off =
            push_off(walker.place, middle, radius + Walker::radius + 0.04f, walker.left());
        const float roomier =
            glm::dot(middle - glm::vec2(walker.anchor), walker.left()) > 0 ? -1 : 1;
        if (off != glm::vec2())
            push = 3.0f * (off + walker.left() * roomier * glm::length(off) / 2.0f);
    }
    if (const float length = glm::length(push); length > 0)
        walker.place += push * std::min(most / length, 0.5f);

    const glm::vec2 strayed = walker.place - glm::vec2(walker.anchor);
    if (const float length = glm::length(strayed); length > walker.leeway)
        walker.place = glm::vec2(walker.anchor) +
                       strayed * (std::clamp(length - most, walker.leeway, straying) / length);
}

bool knocks_down(const Car& player, const Pose& pose, Look look) {
    constexpr float least_speed = 1;  // metres a second
    return std::abs(player.speed) >= least_speed &&
           std::abs(player.pose.position.z - pose.position.z) < 1 &&
           Footprint::of(pose, look).way_off(Footprint::of(player));
}

bool is_barred_by(const Car& player, const Walker& walker, Look look) {
    constexpr float step = 0.6f;  // metres
    const auto touches = [&](glm::vec2 place) {
        return Footprint::of({{place, 0}, walker.heading}, look)
            .way_off(Footprint::of(player))
            .has_value();
    };
    return touches(walker.place + walker.forward * step) &&
           !touches(walker.place - walker.forward * step);
}

}  // namespace malecon
