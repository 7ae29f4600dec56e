// The ways that lead off the pavements: over the roads, to doors, to bus stops and to footways.
#pragma once

#include "clearance.hpp"
#include "sketch.hpp"

namespace malecon {

/// Each appends what it finds room for, and may be called on any thread.
class BranchFinder {
public:
    /// The sketch's first `pavements` ways are those. Both must outlive it.
    BranchFinder(const Clearance& clearance, const WalkwaySketch& sketch, std::size_t pavements)
        : clearance_(clearance), city_(clearance.city()), sketch_(sketch), pavements_(pavements) {}

    void add_crossings(RoadId id, std::vector<Branch>& branches) const;
    void add_bus_stops(RoadId id, std::vector<Branch>& branches) const;
    void add_doorways(const Building& building, std::vector<Branch>& branches) const;
    /// From a point of a way over open ground to the nearest pavement, if one is near.
    void add_way_to_pavement(glm::vec3 from, std::vector<Branch>& branches) const;

private:
    void add_crossing(RoadId id, float metres, PathKind kind, std::vector<Branch>& branches) const;
    /// The line ends in a place to stay, as `Path::stay` has it.
    void add_spur(const Joint& start, std::initializer_list<glm::vec2> line, PathKind kind,
                  std::vector<Branch>& branches) const;

    const Clearance& clearance_;
    const City& city_;
    const WalkwaySketch& sketch_;
    std::size_t pavements_;
};

}  // namespace malecon
