// What people who cross a road need of the cars. A claim is a hold on each lane that they pass.
#include <malecon/traffic/guests.hpp>

#include "street.hpp"

namespace malecon {
namespace {

constexpr std::uint32_t first_crossing_id = 1U << 30;

bool is_a_crossing(CarId owner) { return index_of(owner) / first_crossing_id == 1; }

float gap_to_segment(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const float share = glm::dot(point - from, to - from) / glm::dot(to - from, to - from);
    return glm::distance(point, glm::mix(from, to, std::clamp(share, 0.0f, 1.0f)));
}

}  // namespace

std::vector<CrossedLane> Guests::lanes_crossed(glm::vec3 from, glm::vec3 to, float margin) const {
    constexpr float stride = 0.4f;  // metres
    const RoadNetwork& network = street_.network;
    const Reach area{glm::vec2(glm::min(from, to)) - largest_radius,
                     glm::vec2(glm::max(from, to)) + largest_radius};
    street_.conflicts.find_lanes(area, street_.scratch_lanes);
    std::vector<CrossedLane> crossed;
    for (const LaneId id : street_.scratch_lanes) {
        const Lane& lane = network.lane(id);
        const float half_a_car = lane.is_turn ? 2.5f : 1.4f;  // with its swing
        CrossedLane zone{id, lane.metres(), -1};
        for (int step = 0; static_cast<float>(step - 1) * stride < lane.metres(); ++step) {
            const float along = static_cast<float>(step) * stride;
            const Pose pose = network.pose_at(network.place_at(id, along));
            if (!area.holds(pose.position) ||
                std::abs(pose.position.z - (from.z + to.z) / 2) > traffic_height)
                continue;
            const glm::vec2 left = glm::vec2(-pose.forward().y, pose.forward().x) * half_a_car;
            for (const float share : {-1.0f, -0.5f, 0.0f, 0.5f, 1.0f})
                if (gap_to_segment(glm::vec2(pose.position) + left * share, from, to) < margin)
                    zone = {id, std::min(zone.from, along - stride), along + stride};
        }
        if (zone.to > 0) crossed.push_back(zone);
    }
    return crossed;
}

/// Cars that turn into the crossed street do not count: they give way.
std::optional<bool> Guests::is_red_for_cars(std::span<const CrossedLane> crossing,
                                            Tick ticks) const {
    constexpr float near = 12;  // metres from a junction
    const RoadNetwork& network = street_.network;
    std::optional<bool> is_red;
    const auto heed = [&](const Lane& turn) {
        const Signal& signal = turn.signal;
        if (signal.exists())
            is_red = is_red.value_or(true) && signal.light_at(street_.now) == Light::red &&
                     signal.phase_at(street_.now) + ticks <= signal.cycle;
    };
    for (const auto& [id, from, to] : crossing) {
        const Lane& lane = network.lane(id);
        if (lane.is_turn) continue;
        for (std::size_t choice = 0; choice < lane.exit_count && to > lane.metres() - near;
             ++choice)
            heed(network.lane(lane.exit(choice)));
        for (const LaneId turn : network.entries(id))
            if (from < near && network.lane(turn).side == Side::neither) heed(network.lane(turn));
    }
    return is_red;
}

bool Guests::may_claim(std::span<const CrossedLane> crossing, float seconds) const {
    const auto is_in_the_way = [&](const CrossedLane& zone, Stretch body, float speed) {
        const float needed = std::max(speed * seconds, speed * (2 * to_seconds(look_interval) +
                                                                speed / (2 * Motions::slowing)));
        return body.from < zone.to && body.to + needed > zone.from;
    };
    for (const CrossedLane& zone : crossing) {
        for (TicketId id = street_.files.last(zone.lane); id != TicketId::none;
             id = street_.files[id].ahead)
            if (const Ticket& ticket = street_.files[id];
                is_in_the_way(zone, {street_.tail(ticket), street_.nose(ticket)},
                              street_.speed(ticket.slot) + 0.5f))
                return false;
        for (const Hold& hold : street_.holds.on(zone.lane))
            if (!is_a_crossing(hold.owner) &&
                is_in_the_way(zone, hold.stretch, std::max(hold.speed, 0.0f)))
                return false;
    }
    return true;
}

void Guests::claim(std::uint32_t number, std::span<const CrossedLane> crossing) {
    std::vector<Hold>& holds = street_.scratch_holds;
    holds.clear();
    for (const auto& [lane, from, to] : crossing)
        holds.push_back({.lane = lane,
                         .kind = Hold::Kind::reserved,
                         .stretch = {from, to},
                         .alignment = 0,
                         .until = to});
    street_.holds.set(CarId{first_crossing_id + number}, holds);
}

}  // namespace malecon
