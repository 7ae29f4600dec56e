#include <malecon/traffic/trails.hpp>

namespace malecon {

void Trails::ban(std::span<const RoadId> roads) {
    Trail trail = Trail::none;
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
    return found == steps_.end() ? Trail::none : found->second;
}

Trail Trails::begun_by(RoadId from, RoadId to) const {
    const Trail first = step(Trail::none, from);
    return first == Trail::none ? first : step(first, to);
}

}  // namespace malecon
