#include "conflicts.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <unordered_map>

namespace malecon {
namespace {

constexpr float tile_size = 100;        // metres
constexpr float shortest_berth = 5.6f;  // metres, which hold any vehicle that is not large
constexpr float nearly_joined = 2.5f;   // metres between two contacts of one conflict
constexpr float in_line = 12;           // metres along a path within which one car follows another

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

std::vector<Relative> relatives_of(const RoadNetwork& network, LaneId id) {
    using Kind = Relative::Kind;
    const Lane& own = network.lane(id);
    std::vector<Relative> found{{id, 0, Kind::on_our_path}};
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
            for (const Disc& a : discs_of(ours, i))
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

/// Collects the conflicts of one lane.
class Finder {
public:
    Finder(const RoadNetwork& network, LaneId id)
        : network_(network), id_(id), relatives_(relatives_of(network, id)) {}

    void compare(const Corridor& ours, LaneId other, const Corridor& theirs) {
        std::vector<Relative> ties;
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

    std::vector<Berth> berths() {
        std::vector<Berth> found;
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

    std::vector<Conflict> conflicts;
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
    std::vector<Relative> relatives_;
};

}  // namespace

Conflicts::Conflicts(const RoadNetwork& network)
    : network_(network), layouts_(network.lanes().size()) {
    for (std::uint32_t i = 0; i < network.lanes().size(); ++i)
        if (network.lane(LaneId{i}).carries_traffic())
            for_each_tile(rough_bounds_of(network, LaneId{i}),
                          [&](TileId tile) { index_.emplace_back(tile, LaneId{i}); });
    std::ranges::sort(index_);
}

Conflicts::TileId Conflicts::home_of(LaneId lane) const {
    return id_of(tile_at(network_.points(lane).front().pose.position));
}

std::vector<LaneId> Conflicts::lanes_near(const Reach& area) const {
    std::vector<LaneId> lanes;
    for_each_tile(area, [&](TileId tile) {
        for (auto entry = std::ranges::lower_bound(index_, std::pair(tile, LaneId{}));
             entry != index_.end() && entry->first == tile; ++entry)
            if (overlap(rough_bounds_of(network_, entry->second), area))
                lanes.push_back(entry->second);
    });
    std::ranges::sort(lanes);
    lanes.erase(std::unique(lanes.begin(), lanes.end()), lanes.end());
    return lanes;
}

void Conflicts::lay_out_tile(TileId id) {
    std::unordered_map<LaneId, Corridor> corridors;
    const auto corridor = [&](LaneId lane) -> const Corridor& {
        const auto [entry, is_new] = corridors.try_emplace(lane);
        if (is_new) entry->second = corridor_of(network_, lane);
        return entry->second;
    };

    struct Result {
        LaneId lane;
        std::size_t conflicts;
        std::size_t berths;
        float parting;
    };
    std::vector<Result> results;
    Tile& tile = tiles_.emplace_back();
    for (auto entry = std::ranges::lower_bound(index_, std::pair(id, LaneId{}));
         entry != index_.end() && entry->first == id; ++entry) {
        const LaneId lane = entry->second;
        if (home_of(lane) != id) continue;
        Finder finder(network_, lane);
        const Corridor& ours = corridor(lane);
        for (const LaneId other : lanes_near(ours.bounds))
            if (other != lane) finder.compare(ours, other, corridor(other));
        const std::vector<Berth> berths = finder.berths();
        tile.berths.insert(tile.berths.end(), berths.begin(), berths.end());
        tile.conflicts.insert(tile.conflicts.end(), finder.conflicts.begin(),
                              finder.conflicts.end());
        results.push_back({lane, finder.conflicts.size(), berths.size(), finder.parting});
    }

    tile.conflicts.shrink_to_fit();
    tile.layouts.reserve(results.size());
    std::span<const Conflict> conflicts = tile.conflicts;
    std::span<Berth> berths = tile.berths;
    for (const Result& result : results) {
        tile.layouts.push_back(
            {conflicts.first(result.conflicts), berths.first(result.berths), result.parting});
        layouts_[index_of(result.lane)] = &tile.layouts.back();
        conflicts = conflicts.subspan(result.conflicts);
        berths = berths.subspan(result.berths);
    }
}

}  // namespace malecon
