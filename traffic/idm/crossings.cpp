// What people who cross a road need of the cars. A claim is a hold on each lane that they pass.
#include <malecon/traffic/guests.hpp>

#include "street.hpp"

namespace malecon {
namespace {

/// By a car that has yet to claim its way there, through the junction before it.
bool is_wanted_within(const Street& street, const CrossedLane& zone, float seconds) {
    const Lane& lane = street.network.lane(zone.lane);
    const auto is_wanted = [&](LaneId turn, float later) {
        const Intent& intent = street.intents[index_of(turn)];
        return later < seconds && intent.expiry > street.now &&
               intent.arrival < street.now + to_ticks(seconds - later);
    };
    if (lane.is_turn) return is_wanted(zone.lane, 0);
    return std::ranges::any_of(street.network.entries(zone.lane), [&](LaneId turn) {
        return is_wanted(turn, std::max(zone.from, 0.0f) / lane.speed_limit);
    });
}

}  // namespace

std::vector<CrossedLane> Guests::lanes_crossed(glm::vec3 from, glm::vec3 to, float margin) const {
    constexpr float stride = 0.4f;  // metres
    const RoadNetwork& network = street_.network;
    const Reach area{glm::vec2(glm::min(from, to)) - largest_radius,
                     glm::vec2(glm::max(from, to)) + largest_radius};
    street_.conflicts.find_lanes(area, street_.scratch_lanes);
    const float length = glm::distance(glm::vec2(from), glm::vec2(to));
    const glm::vec2 over = glm::vec2(to - from) / length;
    std::vector<CrossedLane> crossed;
    for (const LaneId id : street_.scratch_lanes) {
        const Lane& lane = network.lane(id);
        const float half_a_car =  // with its swing
            lane.is_turn ? 2.5f : 1.4f + lane.cycle_width();
        CrossedLane zone{id, lane.metres(), -1, length, 0};
        for (int step = 0; static_cast<float>(step - 1) * stride < lane.metres(); ++step) {
            const float along = static_cast<float>(step) * stride;
            const Pose pose = network.pose_at(network.place_at(id, along));
            if (!area.holds(pose.position) ||
                std::abs(pose.position.z - (from.z + to.z) / 2) > traffic_height)
                continue;
            const glm::vec2 left = glm::vec2(-pose.forward().y, pose.forward().x) * half_a_car;
            for (const float share : {-1.0f, -0.5f, 0.0f, 0.5f, 1.0f}) {
                const glm::vec2 offset = glm::vec2(pose.position - from) + left * share;
                const float beside = std::clamp(glm::dot(offset, over), 0.0f, length);
                if (glm::distance(offset, over * beside) < margin)
                    zone = {id, std::min(zone.from, along - stride), along + stride,
                            std::min(zone.first, beside - margin),
                            std::max(zone.last, beside + margin)};
            }
        }
        if (zone.to > 0) crossed.push_back(zone);
    }
    return crossed;
}

/// Cars that turn into the crossed street do not count: they give way.
std::optional<RedLight> Guests::red_for_cars(std::span<const CrossedLane> crossing) const {
    constexpr float near = 12;  // metres from a junction
    const RoadNetwork& network = street_.network;
    std::optional<RedLight> all;
    const auto heed = [&](const Lane& turn) {
        const Signal signal = street_.signal_of(turn);
        if (!signal.exists()) return;
        const Tick phase = signal.phase_at(street_.now);
        RedLight own{};
        if (signal.light_at(street_.now) == Light::red)
            own = {phase - signal.green - Signal::amber, signal.cycle - phase};
        all = {std::min(own.age, all.value_or(own).age),
               std::min(own.left, all.value_or(own).left)};
    };
    for (const auto& [id, from, to, first, last] : crossing) {
        const Lane& lane = network.lane(id);
        if (lane.is_turn) continue;
        for (std::size_t choice = 0; choice < lane.exit_count && to > lane.metres() - near;
             ++choice)
            heed(network.lane(lane.exit(choice)));
        for (const LaneId turn : network.entries(id))
            if (from < near && network.lane(turn).side == Side::neither) heed(network.lane(turn));
    }
    return all;
}

bool Guests::may_claim(std::span<const CrossedLane> crossing, float seconds) const {
    const auto is_in_the_way = [&](const CrossedLane& zone, Stretch body, float speed) {
        const float needed = std::max(speed * seconds, speed * (2 * to_seconds(look_interval) +
                                                                speed / (2 * Motions::slowing)));
        return body.from < zone.to && body.to + needed > zone.from;
    };
    for (const CrossedLane& zone : crossing) {
        const Intent& intent = street_.intents[index_of(zone.lane)];
        if ((intent.is_overdue && intent.expiry > street_.now) ||
            is_wanted_within(street_, zone, seconds))
            return false;
        for (TicketId id = street_.files.last(zone.lane); id != TicketId::none;
             id = street_.files[id].ahead)
            if (const Ticket& ticket = street_.files[id];
                is_in_the_way(zone, {street_.tail(ticket), street_.nose(ticket)},
                              street_.speed(ticket.slot) + 0.5f))
                return false;
        for (const Hold& hold : street_.holds.on(zone.lane))
            if (!is_a_walker(hold.owner) &&
                is_in_the_way(zone, hold.stretch, std::max(hold.speed, 0.0f)))
                return false;
    }
    return true;
}

void Guests::claim(CarId person, std::span<const CrossedLane> crossing) {
    std::vector<Hold>& holds = street_.scratch_holds;
    holds.clear();
    for (const auto& [lane, from, to, first, last] : crossing)
        holds.push_back({.lane = lane,
                         .kind = Hold::Kind::reserved,
                         .stretch = {from, to},
                         .alignment = 0,
                         .until = to});
    street_.holds.set(static_cast<CarId>(first_walker_id + index_of(person)), holds);
}

}  // namespace malecon
