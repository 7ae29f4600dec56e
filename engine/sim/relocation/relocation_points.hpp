// Where relocated cars can be put (LPR, §2.5.2 and step 2 of §2.5.4).
#pragma once

#include <malecon/traffic/route.hpp>

#include "city/city.hpp"
#include "sight/sight.hpp"

namespace malecon {

/// A hidden place, and the turns that lead from it to the camera's likely path.
struct RelocationPoint {
    LanePlace place;
    Itinerary itinerary;
    JunctionId junction;  // where it meets that path
    float metres = 0;     // from there
    float worth = 0;      // against other points, for the time that a car from it is in sight
    bool leads = false;   // that car goes the camera's way, ahead of it
};

/// What differs between relocating cars and relocating people.
struct Pace {
    float speed;      // metres a second, of one on its way to the camera's path
    float least_gap;  // metres between those put at one point
    float most_gap;
    float radius;             // of the largest
    float headway;            // seconds between those sent to one junction, at least
    std::size_t points = 14;  // that are enough for one round
    bool queues = false;      // so that more of them can hold the driver up
    bool is_slow = false;     // so that even one can: a driver who stops is sent only oncoming ones
    /// So many are awake near the driver that no more are sent; 0 leaves it to the settings'
    /// density.
    float throng = 0;
    float enough_drawn = 0;  // with fewer, as in narrow streets, the throng may be twice as large
};

class RelocationPoints {
public:
    /// The camera keeps to `roads`. The points are on `ways`, which may be walkways beside those.
    RelocationPoints(const Streets& roads, const Streets& ways, const Sight& sight,
                     const Pace& pace);

    struct Camera {
        LanePlace place;
        glm::vec2 eye;
        float speed;  // metres a second
        bool stops;   // in queues and at lights, so that cars sent ahead of it would hold it up
        Tick now;
    };

    /// Points on the roads into the camera's next few junctions, the best first. Where a road is in
    /// sight, the search goes on outward; where nothing is hidden from which a car would come in
    /// time, the road has no point.
    std::span<const RelocationPoint> find(const Camera& camera, Random& random);
    std::span<const RelocationPoint> last_found() const { return points_; }
    /// Whether the camera's ways, as those were found, are at all likely to take it there.
    bool leads_past(JunctionId junction) const;
    bool leads_along(LaneId id) const;
    bool leads_through_lights() const;

    /// The point `metres` farther from the camera's path, if the road goes back that far.
    std::optional<RelocationPoint> behind(RelocationPoint point, float metres,
                                          Random& random) const;
    /// Whether any car could come or go there unnoticed.
    bool is_hidden(glm::vec2 position) const;
    bool is_hidden(LanePlace place) const {
        return network_.is_indoors(place) || is_hidden(network_.pose_at(place).position);
    }

private:
    struct Lead {
        LaneId lane;
        Itinerary itinerary;  // from the lane's end
        float metres;         // from there to the path
    };

    struct Way {
        LaneId lane;
        float ahead;  // metres from the camera to the lane's start
        float chance;
        std::size_t before;  // the place of the one that leads to it
    };

    std::size_t most_ways() const { return 60 * pace_.points / 7; }
    /// Several for each that is kept.
    std::size_t most_offers() const { return (&network_ == &roads_ ? 3 : 1) * pace_.points; }
    void branch_out(std::size_t from);
    /// At the end of one of the ways: meetings.cpp.
    void feed_road(std::size_t index, Random& random);
    void feed_pavements(const Way& way, Random& random);
    /// At the end of `path`, with people who have at most `longest` metres to come.
    void feed_corner(const Lane& path, float longest, Random& random);
    /// Calls `visit(lane)` with one lane of each road into a junction.
    template <class Visit>
    void for_each_arrival(JunctionId junction, Random& random, Visit visit) const {
        const std::span<const LaneId> arrivals = network_.arrivals(junction);
        for (auto first = arrivals.begin(); first != arrivals.end();) {
            const auto last = std::find_if(first, arrivals.end(), [&](LaneId other) {
                return network_.lane(other).road != network_.lane(*first).road;
            });
            visit(random.one_of(std::span(first, last)));
            first = last;
        }
    }
    /// How far one may have to come, to be `ahead` of the camera before that has passed.
    float longest_lead_to(float ahead) const;
    std::optional<RelocationPoint> search_from(LaneId arrival, Itinerary itinerary, float longest);
    Itinerary onto_path(LaneId arrival, RoadId from, RoadId onward, Random& random) const;
    std::optional<Lead> lead_through(LaneId turn, const Itinerary& itinerary, float metres) const;

    const RoadNetwork& roads_;
    const Streets& streets_;
    const RoadNetwork& network_;  // theirs
    const Sight& sight_;
    Pace pace_;
    Camera camera_{};
    std::vector<RelocationPoint> points_;
    std::vector<Way> ways_;
    std::vector<Lead> leads_;
};

}  // namespace malecon
