// Where the lanes' corridors share ground, and where a car can stand in nobody's way.
//
// Nothing here knows what a junction is. Two turns that cross, two roads that a map draws too
// close together, and a bend too tight for two buses are all the same to it.
#pragma once

#include <malecon/traffic/memory.hpp>

#include <map>
#include <mutex>

#include "corridor.hpp"

namespace malecon {

/// Metres along a lane.
struct Stretch {
    float from = 0;
    float to = 0;

    float length() const { return to - from; }
    bool overlaps(const Stretch& other) const { return from < other.to && other.from < to; }
};

/// A car on one stretch and a car on the other might touch, though neither is behind the other.
struct Conflict {
    LaneId other;
    Stretch here;
    Stretch there;
    bool is_for_all = true;  // or else two cars pass each other there, unless one swings wide
};

struct Berth;

/// A car's notice that it is about to claim a lane or a berth.
struct Intent {
    Tick expiry = 0;
    Tick arrival = 0;
    std::int64_t turn = 0;        // the lowest goes first
    const Berth* from = nullptr;  // where it waits
    bool swings_wide = false;
    bool is_overdue = false;  // it has waited long, or holds up a car that has
};

/// A stretch of a road lane with no conflict. Cars stop nowhere else.
struct Berth : Stretch {
    float booked = 0;  // metres, by the cars that are in it or bound for it
    Intent waiting{};  // of the first car in line for room
    Tick jammed_until = 0;

    void release(float metres) {
        constexpr float rounding = 0.1f;
        booked = booked - metres > rounding ? booked - metres : 0;
    }
};

struct LaneLayout {
    std::span<const Conflict> conflicts;
    std::span<Berth> berths;  // in order
    float parting = 0;        // metres after which a turn is clear of the others from its lane
};

/// Works the lanes out on first need, a neighbourhood at a time, so an unseen city costs little.
/// All the fleets on one network share it, from any thread. Its berths are never booked.
class LaneSurvey {
public:
    explicit LaneSurvey(const RoadNetwork& network);

    using TileId = std::uint32_t;
    using Tile = std::span<const std::pair<LaneId, LaneLayout>>;

    /// The neighbourhood that has `lane`. It stays where it is.
    Tile tile_with(LaneId lane) { return tile(home_of(lane)); }
    void prepare(const Reach& area);
    /// Replaces `lanes` by those with any traffic that may come near `area`.
    void find_lanes(const Reach& area, std::vector<LaneId>& lanes) const;

private:
    TileId home_of(LaneId lane) const;
    /// Appends the lanes that touch a tile, and some others.
    template <class Lanes>
    void add_lanes_in(TileId id, Lanes& lanes) const;
    Tile tile(TileId id);
    Tile lay_out(TileId id);

    const RoadNetwork& network_;
    std::vector<std::pair<TileId, LaneId>> index_;  // of road lanes, sorted
    std::mutex mutex_;                              // for the rest
    SparseArray<std::byte> scratch_;                // enough for laying out any usual tile
    std::pmr::monotonic_buffer_resource store_;
    std::pmr::map<TileId, Tile> tiles_{&store_};
};

/// The layouts of the lanes of one street, with berths of its own.
class Conflicts {
public:
    explicit Conflicts(const RoadNetwork& network);

    /// What it refers to stays where it is.
    const LaneLayout& of(LaneId lane) {
        if (layouts_[index_of(lane)] == nullptr) [[unlikely]]
            take_up(survey_.tile_with(lane));
        return *layouts_[index_of(lane)];
    }
    /// Of a lane that is not, nothing is booked.
    bool is_laid_out(LaneId lane) const { return layouts_[index_of(lane)] != nullptr; }
    /// Of a lane that some driver has in its path.
    const LaneLayout& laid_out(LaneId lane) const { return *layouts_[index_of(lane)]; }
    void find_lanes(const Reach& area, std::vector<LaneId>& lanes) const {
        survey_.find_lanes(area, lanes);
    }
    std::size_t tiles_laid_out() const { return tiles_laid_out_; }

private:
    void take_up(LaneSurvey::Tile tile);

    LaneSurvey& survey_;
    std::pmr::monotonic_buffer_resource store_;
    std::size_t tiles_laid_out_ = 0;
    SparseArray<const LaneLayout*> layouts_;
};

}  // namespace malecon
