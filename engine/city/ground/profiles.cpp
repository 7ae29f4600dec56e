// Elevation files are coarse, and take in roofs and trees, so they are only a wish. What must hold
// is a set of limits on differences in height: slopes, level junctions, roads that lie side by side
// and roads that cross. The heights on flat ground keep to them all, so they can always be met.
// Evening out and meeting the limits take turns.
#include "profiles.hpp"

#include <algorithm>

#include "city/roads/structures.hpp"
#include "smoothing.hpp"

namespace malecon {
namespace {

constexpr float junction_slope = 0.02f;
constexpr float same_level = 2.5f;    // metres
constexpr float crossing_gap = 4.5f;  // metres, from which one road is taken to be over another

float steepest_for(const Road& road) {
    if (road.road_class == RoadClass::motorway) return 0.08f;
    return road.road_class == RoadClass::primary ? 0.13f : 0.17f;
}

class Profiler {
public:
    Profiler(RoadPlan& plan, const std::function<float(glm::vec2)>& land)
        : plan_(plan),
          land_of_(land),
          stations_(stations_of(plan)),
          land_(plan.junctions.size() + stations_.size()),
          flat_(land_.size()) {
        for (const Station& station : stations_) {
            land_[station.node] = land(station.place);
            flat_[station.node] = station.height;
            structures_.push_back(road_of(station).structure);
        }
        limits_ = Heights(flat_);
    }

    std::vector<RoadPiece> lay() {
        limit_slopes();
        limit_neighbours();
        heights_ = wishes();
        heights_ = evened(plan_, stations_, within_limits(heights_),
                          [&](const Station& station) { return seconds_along(station, 1); });
        heights_ = within_limits(heights_);
        round_crests(plan_, stations_, std::move(seams_), heights_);
        round_crests(plan_, stations_, {}, heights_);  // where both cannot hold, crests come first
        if (plan_.is_exact) keep_to_the_survey();
        leave_the_ground_where_needed();
        return write_heights();
    }

private:
    /// Two stations so close that one ground cannot carry both if they are farther apart than this.
    struct Neighbours {
        const Station* a;
        const Station* b;
        float most;
    };

    const Road& road_of(const Station& station) const { return plan_.roads[station.road]; }
    Structure& structure_at(const Station& station) {
        return structures_[&station - stations_.data()];
    }
    float seconds_along(const Station& station, float seconds) const {
        constexpr float slowest = 10;  // metres a second
        return seconds * std::max(road_of(station).speed_limit, slowest);
    }
    void link(const Station& a, const Station& b, float most) {
        limits_.link(a.node, b.node, std::max(most, std::abs(flat_[a.node] - flat_[b.node])));
    }

    /// Where streets meet, it is all but level. A fast road goes through a junction as it is.
    std::vector<float> level_radii() const {
        constexpr float fast = 65 * kilometres_per_hour;
        std::vector<int> arms(plan_.junctions.size());
        std::vector<float> radii = landing_radii(plan_);
        for (const Road& road : plan_.roads)
            for (const JunctionId end : {road.from, road.to}) {
                if (road.road_class != RoadClass::service) ++arms[index_of(end)];
                if (road.speed_limit > fast) radii[index_of(end)] = 0;
            }
        for (std::size_t i = 0; i < radii.size(); ++i)
            if (arms[i] < 3) radii[i] = 0;
        return radii;
    }

    void limit_slopes() {
        const std::vector<float> radii = level_radii();
        for (std::size_t i = 1; i < stations_.size(); ++i) {
            const Station& from = stations_[i - 1];
            if (from.road != stations_[i].road) continue;
            const Road& road = road_of(from);
            float slope = steepest_for(road);
            for (const JunctionId end : {road.from, road.to}) {
                if (radii[index_of(end)] == 0) continue;
                const float beyond =
                    glm::distance(from.place + from.onward / 2.0f,
                                  glm::vec2(plan_.junctions[index_of(end)].position)) -
                    radii[index_of(end)];
                slope =
                    std::min(slope, junction_slope + std::max(beyond, 0.0f) * hardest_heave /
                                                         std::pow(seconds_along(from, 1), 2.0f));
            }
            link(from, stations_[i], slope * glm::length(from.onward));
        }
    }

    void limit_neighbours() {
        constexpr float widest_gap = 6;  // metres between two roads' edges
        constexpr float shoulders = 2;   // metres of that gap that must be all but level
        constexpr float camber = 0.03f;  // a slope, as is the next
        constexpr float retaining = 1.2f;
        constexpr std::ptrdiff_t in_a_row = 8;  // stations
        for_each_close_pair(plan_, stations_, widest_gap, [&](const Station& a, const Station& b) {
            if (a.node == b.node || (a.road == b.road && std::abs(&a - &b) < in_a_row)) return;
            const glm::vec2 apart = b.place - a.place;
            const float gap = glm::length(apart) - (road_of(a).width() + road_of(b).width()) / 2;
            const bool overlap = gap < 2 * verge;
            const float over = flat_[a.node] - flat_[b.node];
            if (overlap && std::abs(over) >= crossing_gap) {
                if (over < 0) return;
                limits_.keep_above(a.node, b.node, std::min(over, parting));
                return neighbours_.push_back({&a, &b, 0});
            }
            if (overlap && std::abs(over) < same_level) add_seam(a, b);
            const float length = glm::length(a.onward);
            const float along = std::abs(glm::dot(apart, a.onward)) / length;
            const bool are_on_the_ground =
                structure_at(a) == Structure::none && structure_at(b) == Structure::none;
            if (!(along <= length / 2) || !(overlap || are_on_the_ground)) return;
            const float most = steepest_for(road_of(a)) * along + camber * glm::length(apart) +
                               retaining * std::max(gap - shoulders, 0.0f);
            link(a, b, most);
            neighbours_.push_back({&a, &b, most});
        });
    }

    /// Where two roads merge, cars cross from one to the other at speed, so they make one surface.
    void add_seam(const Station& a, const Station& b) {
        constexpr float parallel = 0.85f;  // a cosine
        constexpr float camber = 0.008f;   // a slope
        const float share = glm::dot(b.place - a.place, a.onward) / glm::dot(a.onward, a.onward);
        if (!(share >= 0 && share <= 1) || (&a + 1)->node == b.node ||
            !(std::abs(glm::dot(glm::normalize(a.onward), glm::normalize(b.onward))) > parallel))
            return;
        const float aside = glm::distance(a.place + a.onward * share, b.place);
        seams_.push_back(
            {{a.node, b.node, (&a + 1)->node}, {1 - share, -1, share}, camber * (aside + 1)});
    }

    /// A bridge or a tunnel goes straight between its ends, unless that would not get it off the
    /// ground.
    std::vector<float> wishes() {
        constexpr float taut = 1e4f;    // metres
        constexpr float deeper = 1.6f;  // than on flat ground, so that a tunnel passes under water
        const auto on_land = [&](const Station& station) { return seconds_along(station, 1.5f); };
        const std::vector<float> land = evened(plan_, stations_, land_, on_land);
        // The roads beyond the map come last, and must not drag the end of a tunnel up a mountain.
        const auto beyond = std::ranges::find_if(
            stations_, [&](const Station& station) { return road_of(station).is_beyond_map; });
        std::vector<float> wishes =
            evened(plan_, {stations_.begin(), beyond}, land_, [&](const Station& station) {
                return structure_at(station) == Structure::none ? on_land(station) : taut;
            });
        for (const Station& station : stations_) {
            float& wish = wishes[station.node];
            if (structure_at(station) == Structure::bridge)
                wish = std::max(wish, land[station.node] + station.height);
            if (structure_at(station) == Structure::tunnel)
                wish = std::min(wish, land[station.node] + deeper * station.height);
        }
        return wishes;
    }

    /// The map's roads on the ground come first. Its bridges and tunnels make do with what that
    /// leaves them, and the roads beyond it with the rest.
    std::vector<float> within_limits(const std::vector<float>& wishes) const {
        std::vector<int> ranks(wishes.size(), 3);
        for (const Station& station : stations_) {
            const Road& road = road_of(station);
            ranks[station.node] =
                std::min(ranks[station.node], road.is_beyond_map                  ? 2
                                              : road.structure != Structure::none ? 1
                                                                                  : 0);
        }
        std::vector<float> met(wishes.size(), Heights::no_wish);
        for (int rank = 0; rank < 3; ++rank) {
            if (std::ranges::count(ranks, rank) == 0) continue;
            const auto [lowest, highest] = limits_.envelopes(met);
            for (std::size_t i = 0; i < met.size(); ++i)
                if (ranks[i] == rank)
                    met[i] = std::fmin(std::fmax(wishes[i], lowest[i]), highest[i]);
            const std::vector<float> nearest = limits_.nearest_to(met);
            for (std::size_t i = 0; i < met.size(); ++i)
                if (ranks[i] == rank) met[i] = nearest[i];
        }
        std::ranges::replace_if(
            met, [](float height) { return std::isnan(height); }, 0);  // no road has those
        return met;
    }

    /// The roads beyond the map are bent to meet it.
    void keep_to_the_survey() {
        constexpr float bending = 150;  // metres
        std::vector<float> shifts(plan_.junctions.size());
        is_surveyed_.resize(heights_.size());
        for (const Station& station : stations_) {
            if (road_of(station).is_beyond_map) continue;
            const float height = surveyed_height(station);
            is_surveyed_[station.node] = true;
            if (station.node < shifts.size())
                shifts[station.node] += height - heights_[station.node];
            heights_[station.node] = height;
        }
        for (const Station& station : stations_)
            for (const JunctionId end : {road_of(station).from, road_of(station).to})
                if (road_of(station).is_beyond_map && station.node >= shifts.size())
                    heights_[station.node] +=
                        shifts[index_of(end)] *
                        glm::smoothstep(
                            bending, 0.0f,
                            glm::distance(station.place,
                                          glm::vec2(plan_.junctions[index_of(end)].position)));
    }
    float surveyed_height(const Station& station) const {
        return land_of_(station.place) + station.height;
    }

    void leave_the_ground_where_needed() {
        constexpr float unnoticed = 0.5f;  // metres
        for (const Station& station : stations_) {
            const float deepest_earthwork = road_of(station).is_beyond_map ? 12 : 22;  // metres
            const float rise = heights_[station.node] - land_[station.node];
            if (structure_at(station) == Structure::none && std::abs(rise) > deepest_earthwork)
                structure_at(station) = rise > 0 ? Structure::bridge : Structure::tunnel;
        }
        const std::vector<Structure> before = structures_;
        for (auto [upper, lower, most] : neighbours_) {
            if (heights_[upper->node] < heights_[lower->node]) std::swap(upper, lower);
            if (heights_[upper->node] - heights_[lower->node] < most + unnoticed ||
                before[upper - stations_.data()] != Structure::none ||
                before[lower - stations_.data()] != Structure::none)
                continue;
            if (-lower->height > upper->height)
                structure_at(*lower) = Structure::tunnel;
            else
                structure_at(*upper) = Structure::bridge;
        }
    }

    /// Those of an exact plan's turns keep to the land, where their junction does. Says which have
    /// any.
    std::vector<bool> add_paths(std::vector<RoadPiece>& pieces) const {
        std::vector<bool> has_paths(plan_.junctions.size());
        for (const Connection& turn : plan_.connections) {
            const Road& road = plan_.roads[index_of(turn.from.road)];
            const std::size_t junction = index_of(turn.from.is_backward ? road.from : road.to);
            if (!plan_.is_exact || std::abs(plan_.junctions[junction].position.z) > same_level)
                continue;
            const auto on_land = [&](glm::vec2 place) { return glm::vec3(place, land_of_(place)); };
            for (std::size_t i = 1; i < turn.path.size(); ++i) {
                has_paths[junction] = true;
                const int parts =
                    1 +
                    static_cast<int>(glm::distance(turn.path[i - 1], turn.path[i]) / grade_spacing);
                const glm::vec2 step =
                    (turn.path[i] - turn.path[i - 1]) / static_cast<float>(parts);
                for (int part = 0; part < parts; ++part) {
                    const glm::vec2 from = turn.path[i - 1] + step * static_cast<float>(part);
                    pieces.push_back({on_land(from), on_land(from + step), turn.from.road,
                                      Structure::none, false});
                }
            }
        }
        return has_paths;
    }

    std::vector<RoadPiece> write_heights() {
        std::vector<RoadPiece> pieces;
        const std::vector<bool> has_paths = add_paths(pieces);
        for (Road& road : plan_.roads) road.centre.clear();
        for (std::size_t i = 0; i < plan_.junctions.size(); ++i) {
            glm::vec3& place = plan_.junctions[i].position;
            place.z = plan_.is_exact && is_surveyed_[i] ? land_of_(place) + place.z : heights_[i];
        }
        for (std::size_t i = 0; i < stations_.size(); ++i) {
            const Station& station = stations_[i];
            // Where a survey ends roads at the edge of a junction, each has a height of its own.
            const bool is_surveyed = plan_.is_exact && !road_of(station).is_beyond_map;
            const glm::vec3 point(station.place,
                                  is_surveyed ? surveyed_height(station) : heights_[station.node]);
            Polyline& centre = plan_.roads[station.road].centre;
            if (!centre.empty()) {
                const Structure structure = std::max(structures_[i - 1], structures_[i]);
                pieces.push_back({centre.back(), point, RoadId{station.road}, structure,
                                  structure == Structure::tunnel && station.height <= -roof_depth});
            }
            centre.push_back(point);
            // Some maps end a road at the edge of its junction.
            if (station.node < plan_.junctions.size() && !has_paths[station.node] &&
                plan_.junctions[station.node].position != point)
                pieces.push_back({point, plan_.junctions[station.node].position,
                                  RoadId{station.road}, structures_[i], false});
        }
        return pieces;
    }

    RoadPlan& plan_;
    const std::function<float(glm::vec2)>& land_of_;
    std::vector<Station> stations_;
    std::vector<Structure> structures_;  // by station
    std::vector<float> land_;            // by node, as are the next two
    std::vector<float> flat_;
    std::vector<float> heights_;
    std::vector<bool> is_surveyed_;  // likewise, in an exact plan
    Heights limits_{std::vector<float>()};
    std::vector<Neighbours> neighbours_;
    std::vector<Bend> seams_;
};

}  // namespace

std::vector<RoadPiece> lay_profiles(RoadPlan& plan, const std::function<float(glm::vec2)>& land) {
    return Profiler(plan, land).lay();
}

}  // namespace malecon
