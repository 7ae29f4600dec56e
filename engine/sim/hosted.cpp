#include "hosted.hpp"

#include <utility>

#include "soundness.hpp"

namespace malecon {
namespace {

Car car_for(const HostBody& body) {
    const auto unlikeness = [&](Look look) {
        return glm::distance(Car{.look = look}.size(), body.size);
    };
    Look likest;
    for (Look look; look.model < Look::model_count; ++look.model)
        if ((look.is_vehicle() || (look.is_prop() && body.is_obstacle)) &&
            unlikeness(look) < unlikeness(likest))
            likest = look;
    return {.id = CarId{first_host_id + body.id},
            .pose = body.pose,
            .speed = body.speed,
            .look = likest,
            .lamps = body.lamps,
            .curvature = body.curvature,
            .own_size = body.size};
}

std::uint32_t id_of_member(const Hosted::Member& member) { return member.body.id; }

}  // namespace

void Hosted::set(std::span<const HostBody> bodies, Guests& guests) {
    std::vector<Member> members;
    for (const HostBody& body : bodies) {
        if (const Limits limits = limits_of(body); limits.fault())
            limits.enforce(fmt::format("Body {}", members.size()));
        const auto old = std::ranges::lower_bound(members_, body.id, {}, id_of_member);
        members.push_back(old != members_.end() && old->body == body ? *old
                                                                     : Member{body, car_for(body)});
    }
    std::ranges::sort(members, {}, id_of_member);
    if (const auto twin = std::ranges::adjacent_find(members, {}, id_of_member);
        twin != members.end())
        throw InputError(
            fmt::format("Two bodies have the id {}. Give each its own.", twin->body.id));
    for (const Member& old : members_)
        if (!std::ranges::binary_search(members, old.body.id, {}, id_of_member))
            guests.drop_body(old.car.id);
    members_ = std::move(members);
}

void Hosted::move(Guests& guests, Tick now) {
    constexpr Tick refresh = ticks_per_second;  // of an obstacle that has not changed
    for (auto& [body, car, is_new] : members_) {
        if (!body.is_obstacle)
            guests.move_body(car);
        else if (std::exchange(is_new, false) || (now + body.id) % refresh == 0)
            guests.park_body(car);
    }
}

}  // namespace malecon
