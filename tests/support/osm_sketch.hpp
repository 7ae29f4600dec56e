// Made-up OpenStreetMap files, drawn in metres.
#pragma once

#include <malecon/import/load.hpp>

#include <map>

#include "city/city.hpp"

namespace malecon {

/// Tags are written "highway=primary lanes=2". Ways share a node wherever they share a point.
class OsmSketch {
public:
    explicit OsmSketch(double longitude = 0) : longitude_(longitude) {}

    /// Each returns the id.
    int way(const std::vector<glm::vec2>& points, std::string_view tags);
    int node(glm::vec2 point, std::string_view tags = {});
    /// From now on, points make new nodes even where there are some.
    void forget_nodes() { ids_.clear(); }
    /// `members` are written "from=1 via=2 to=3", and are ways; or a node for "at=4", which is a
    /// via.
    void restriction(std::string_view members, std::string_view tags);
    /// A two-way street round the square from the origin to (`side`, `side`), with a node in the
    /// middle of each side.
    int ring(float side, std::string_view tags = "highway=residential");

    std::string xml() const;
    CityPlan plan(DrivingSide side = DrivingSide::right) const;
    City city(DrivingSide side = DrivingSide::right) const { return build_city(plan(side)); }

private:
    double longitude_;
    std::map<std::pair<float, float>, int> ids_;
    std::vector<std::pair<glm::vec2, std::string>> nodes_;
    std::string ways_;
    std::string relations_;
    int last_id_ = 0;
};

/// The first with that name.
RoadId road_named(const RoadPlan& plan, std::string_view name);
bool is_warned_of(const std::vector<std::string>& warnings, std::string_view words);

}  // namespace malecon
