#include <malecon/traffic/trails.hpp>

namespace malecon {

void Trails::ban(std::span<const RoadId> roads) {
    Trail trail = no_trail;
    for (const RoadId road : roads) {
        const auto [entry, is_new] =
            steps_.emplace(std::pair(trail, road), static_cast<Trail>(is_banned_.size()));
        if (is_new) is_banned_.push_back(false);
        trail = entry->second;
    }
    is_banned_[index_of(trail)] = true;
}

Trail Trails::step(Trail trail, RoadId road) const {
    const auto found = steps_.find({trail, road});
    return found == steps_.end() ? no_trail : found->second;
}

Trail Trails::begun_by(RoadId from, RoadId to) const {
    const Trail first = step(no_trail, from);
    return first == no_trail ? first : step(first, to);
}

}  // namespace malecon
