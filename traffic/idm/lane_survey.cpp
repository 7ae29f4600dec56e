#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "conflicts.hpp"

namespace malecon {
namespace {

constexpr float tile_size = 100;        // metres
constexpr float shortest_berth = 5.6f;  // metres, which hold any vehicle that is not large
constexpr float nearly_joined = 2.5f;   // metres between two contacts of one conflict
constexpr float in_line = 12;           // metres along a path within which one car follows another

constexpr std::size_t scratch_bytes = 8 << 20;
constexpr std::size_t first_store_bytes = 32 << 20;  // for some 100 square kilometres

using Disc = Corridor::Disc;

glm::ivec2 tile_at(glm::vec2 point) { return glm::ivec2(glm::floor(point / tile_size)) + 0x8000; }
std::uint32_t id_of(glm::ivec2 tile) { return static_cast<std::uint32_t>(tile.y) << 16 | tile.x; }

template <class Visit>
void for_each_tile(const Reach& area, Visit visit) {
    const glm::ivec2 first = tile_at(area.min);
    const glm::ivec2 last = tile_at(area.max);
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x) visit(id_of({x, y}));
}

/// A lane whose cars are in one file with ours, so that following keeps them apart.
struct Relative {
    enum class Kind : std::uint8_t { on_our_path, parts_from_us, merges_with_us };
    LaneId lane;
    float shift;  // its stations, plus this, are ours
    Kind kind;
};

std::pmr::vector<Relative> relatives_of(const RoadNetwork& network, LaneId id,
                                        std::pmr::memory_resource* memory) {
    using Kind = Relative::Kind;
    const Lane& own = network.lane(id);
    std::pmr::vector<Relative> found(1, {id, 0, Kind::on_our_path}, memory);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const auto [at, shift, kind] = found[i];
        const Lane& lane = network.lane(at);
        if (shift >= 0 && shift + lane.metres() - own.metres() < in_line)
            for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
                found.push_back({lane.exit(choice), shift + lane.metres(), kind});
        if (shift <= 0 && -shift < in_line)
            for (const LaneId entry : network.entries(at))
                found.push_back({entry, shift - network.lane(entry).metres(), kind});
    }
    if (!own.is_turn) return found;

    const Lane& source = network.lane(network.entries(id).front());
    for (std::size_t choice = 0; choice < source.exit_count; ++choice)
        found.push_back({source.exit(choice), 0, Kind::parts_from_us});
    for (const LaneId other : network.entries(own.first_exit))
        found.push_back({other, own.metres() - network.lane(other).metres(), Kind::merges_with_us});
    return found;
}

template <class Visit>
void for_each_contact(const Corridor& ours, const Corridor& theirs, Visit visit) {
    const auto discs_of = [](const Corridor& corridor, std::size_t stretch) {
        const auto rest = std::span(corridor.discs).subspan(stretch * Corridor::discs_per_stretch);
        return rest.first(std::min(rest.size(), Corridor::discs_per_stretch));
    };
    for (std::size_t i = 0; i < ours.stretches.size(); ++i) {
        if (!overlap(ours.stretches[i], theirs.bounds)) continue;
        for (std::size_t j = 0; j < theirs.stretches.size(); ++j) {
            if (!overlap(ours.stretches[i], theirs.stretches[j])) continue;
            for (const Disc& a : discs_of(ours, i)) {
                if (!overlap({glm::vec2(a.centre) - a.radius, glm::vec2(a.centre) + a.radius},
                             theirs.stretches[j]))
                    continue;
                for (const Disc& b : discs_of(theirs, j)) {
                    const glm::vec3 gap = a.centre - b.centre;
                    const float reach = a.radius + b.radius;
                    if (gap.x * gap.x + gap.y * gap.y < reach * reach &&
                        std::abs(gap.z) < traffic_height)
                        visit(a, b);
                }
            }
        }
    }
}

/// On the road itself, or where it only bends into the next.
bool are_two_ways_of_one_road(const RoadNetwork& network, LaneId one, LaneId other) {
    const auto ends_of = [&](LaneId id) {
        const Lane& lane = network.lane(id);
        return std::pair(lane.is_turn ? network.lane(network.entries(id).front()).road : lane.road,
                         lane.road);
    };
    const auto [from, to] = ends_of(one);
    const auto [their_from, their_to] = ends_of(other);
    if (network.lane(one).is_turn && network.lane(other).is_turn)
        return from == their_to && to == their_from;
    return from == their_to || to == their_from || from == their_from || to == their_to;
}

/// Whether two vehicles that are not large would touch in a conflict.
bool cars_touch(const RoadNetwork& network, LaneId lane, const Conflict& conflict,
                std::pmr::memory_resource* memory) {
    const auto is_in = [&](LaneId id, Stretch stretch, float station) {
        station = std::clamp(station, 0.0f, network.lane(id).metres());
        return station >= stretch.from && station <= stretch.to;
    };
    bool touch = false;
    for_each_contact(corridor_of(network, lane, Sweeper::car, memory),
                     corridor_of(network, conflict.other, Sweeper::car, memory),
                     [&](const Disc& a, const Disc& b) {
                         touch = touch || (is_in(lane, conflict.here, a.station) &&
                                           is_in(conflict.other, conflict.there, b.station));
                     });
    return touch;
}

/// Collects the conflicts of one lane.
class Finder {
public:
    Finder(const RoadNetwork& network, LaneId id, std::pmr::memory_resource* memory)
        : conflicts(memory),
          network_(network),
          id_(id),
          relatives_(relatives_of(network, id, memory)) {}

    void compare(const Corridor& ours, LaneId other, const Corridor& theirs) {
        std::pmr::vector<Relative> ties(relatives_.get_allocator());
        std::ranges::copy_if(relatives_, std::back_inserter(ties),
                             [&](const Relative& some) { return some.lane == other; });
        const std::size_t first = conflicts.size();
        for_each_contact(ours, theirs, [&](const Disc& a, const Disc& b) {
            const auto tie = std::ranges::find_if(ties, [&](const Relative& some) {
                const bool is_on_path = some.kind == Relative::Kind::on_our_path;
                return std::abs(b.station + some.shift - a.station) <
                       (is_on_path ? in_line : 2 * (a.radius + b.radius));
            });
            if (tie == ties.end())
                note({other, around(id_, a.station), around(other, b.station)}, first);
            else if (tie->kind == Relative::Kind::parts_from_us)
                parting = std::clamp(a.station, parting, network_.lane(id_).metres());
        });
    }

    std::pmr::vector<Berth> berths() {
        std::pmr::vector<Berth> found(relatives_.get_allocator());
        if (network_.lane(id_).is_turn) return found;
        const float stop_line = network_.stop_line(id_);
        float from = 0;
        const auto close_at = [&](float to) {
            if (to - from >= shortest_berth) found.push_back({{from, to}});
        };
        std::ranges::sort(conflicts, {}, [](const Conflict& conflict) {
            return std::tuple(conflict.here.from, conflict.other, conflict.there.from);
        });
        for (const Conflict& conflict : conflicts) {
            close_at(std::min(conflict.here.from, stop_line));
            from = std::max(from, conflict.here.to);
        }
        close_at(stop_line);
        return found;
    }

    std::pmr::vector<Conflict> conflicts;
    float parting = 0;

private:
    /// A turn's swing beyond its ends happens only while the car is on the turn.
    Stretch around(LaneId lane, float station) const {
        constexpr float slack = 0.5f;  // metres
        const float metres = network_.lane(lane).metres();
        station = std::clamp(station, 0.0f, metres);
        return {std::max(station - slack, 0.0f), std::min(station + slack, metres)};
    }

    void note(const Conflict& contact, std::size_t first) {
        const auto is_near = [](Stretch a, Stretch b) {
            return a.overlaps({b.from - nearly_joined, b.to + nearly_joined});
        };
        const auto both = [](Stretch a, Stretch b) {
            return Stretch{std::min(a.from, b.from), std::max(a.to, b.to)};
        };
        for (Conflict& known : std::span(conflicts).subspan(first))
            if (is_near(known.here, contact.here) && is_near(known.there, contact.there)) {
                known = {known.other, both(known.here, contact.here),
                         both(known.there, contact.there)};
                return;
            }
        conflicts.push_back(contact);
    }

    const RoadNetwork& network_;
    LaneId id_;
    std::pmr::vector<Relative> relatives_;
};

}  // namespace

LaneSurvey& RoadNetwork::survey() const {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (!survey_) survey_ = std::make_shared<LaneSurvey>(*this);
    return *survey_;
}

void RoadNetwork::prepare_for_drivers(glm::vec2 min, glm::vec2 max) const {
    survey().prepare({min, max});
}

LaneSurvey::LaneSurvey(const RoadNetwork& network)
    : network_(network), scratch_(scratch_bytes), store_(first_store_bytes) {
    for (const Lane& lane : network.lanes()) {
        if (lane.is_turn) break;  // they come last
        if (lane.exit_count > 0)
            for_each_tile(rough_bounds_with_turns(network, network.id_of(lane)),
                          [&](TileId tile) { index_.emplace_back(tile, network.id_of(lane)); });
    }
    std::ranges::stable_sort(index_, {}, &std::pair<TileId, LaneId>::first);
}

LaneSurvey::TileId LaneSurvey::home_of(LaneId lane) const {
    return id_of(tile_at(network_.points(lane).front().pose.position));
}

template <class Lanes>
void LaneSurvey::add_lanes_in(TileId id, Lanes& lanes) const {
    for (auto entry = std::ranges::lower_bound(index_, std::pair(id, LaneId{}));
         entry != index_.end() && entry->first == id; ++entry) {
        lanes.push_back(entry->second);
        const Lane& lane = network_.lane(entry->second);
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
            lanes.push_back(lane.exit(choice));
    }
}

void LaneSurvey::find_lanes(const Reach& area, std::vector<LaneId>& lanes) const {
    lanes.clear();
    for_each_tile(area, [&](TileId tile) { add_lanes_in(tile, lanes); });
    std::erase_if(lanes,
                  [&](LaneId lane) { return !overlap(rough_bounds_of(network_, lane), area); });
    std::ranges::sort(lanes);
    lanes.erase(std::unique(lanes.begin(), lanes.end()), lanes.end());
}

void LaneSurvey::prepare(const Reach& area) {
    for_each_tile(area, [&](TileId id) { tile(id); });
}

LaneSurvey::Tile LaneSurvey::tile(TileId id) {
    const std::scoped_lock lock(mutex_);
    const auto known = tiles_.find(id);
    return known != tiles_.end() ? known->second : tiles_.emplace(id, lay_out(id)).first->second;
}

LaneSurvey::Tile LaneSurvey::lay_out(TileId id) {
    std::pmr::monotonic_buffer_resource scratch(&scratch_[0], scratch_bytes);
    std::pmr::vector<LaneId> own(&scratch);
    add_lanes_in(id, own);
    std::erase_if(own, [&](LaneId lane) { return home_of(lane) != id; });
    if (own.empty()) return {};

    Reach area = rough_bounds_of(network_, own.front());
    for (const LaneId lane : own) add(area, rough_bounds_of(network_, lane));
    std::pmr::vector<LaneId> lanes(&scratch);
    for_each_tile(area, [&](TileId tile) { add_lanes_in(tile, lanes); });
    std::ranges::sort(lanes);
    lanes.erase(std::unique(lanes.begin(), lanes.end()), lanes.end());

    struct Neighbour {
        LaneId lane;
        Reach bounds;
        std::optional<Corridor> corridor{};
    };
    std::pmr::vector<Neighbour> neighbours(&scratch);
    for (const LaneId lane : lanes) neighbours.push_back({lane, rough_bounds_of(network_, lane)});
    const auto corridor = [&](Neighbour& some) -> const Corridor& {
        if (!some.corridor)
            some.corridor.emplace(corridor_of(network_, some.lane, Sweeper::any, &scratch));
        return *some.corridor;
    };

    std::pmr::polymorphic_allocator<> store(&store_);
    const auto stored = [&]<class Item>(const std::pmr::vector<Item>& items) {
        const std::span<Item> copy(store.allocate_object<Item>(items.size()), items.size());
        std::ranges::uninitialized_copy(items, copy);
        return copy;
    };
    std::pmr::vector<std::pair<LaneId, LaneLayout>> layouts(&scratch);
    for (const LaneId lane : own) {
        Finder finder(network_, lane, &scratch);
        const Corridor& ours =
            corridor(*std::ranges::lower_bound(neighbours, lane, {}, &Neighbour::lane));
        for (Neighbour& other : neighbours)
            if (other.lane != lane && overlap(other.bounds, ours.bounds))
                finder.compare(ours, other.lane, corridor(other));
        for (Conflict& conflict : finder.conflicts)
            if (are_two_ways_of_one_road(network_, lane, conflict.other))
                conflict.is_for_all = cars_touch(network_, lane, conflict, &scratch);
        const std::span<Berth> berths = stored(finder.berths());
        layouts.emplace_back(lane, LaneLayout{stored(finder.conflicts), berths, finder.parting});
    }
    return stored(layouts);
}

}  // namespace malecon
