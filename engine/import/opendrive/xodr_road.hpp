// A <road> of an OpenDRIVE file, as the file has it.
#pragma once

#include <malecon/traffic/road_plan.hpp>

#include "import/warnings.hpp"
#include "reference_line.hpp"

namespace malecon::xodr {

struct Lane {
    int id = 0;  // from the centre: above 0 to its left, and below 0 to its right
    std::string_view type{};
    bool goes_along = false;  // its traffic, toward greater s
    Cubics width{};
    Cubics border{};  // the t of its outer edge, if it has no width
    std::array<std::vector<int>, 2>
        links{};  // to the lanes that go on from its start, and from its end
    std::vector<std::pair<double, std::optional<float>>> limits{};  // from each s on

    /// Nothing unless it is for motor traffic.
    std::optional<LaneUse> use() const;
};

struct Section {
    double start = 0;
    double end = 0;
    std::vector<Lane> lanes{};  // from left to right, without the centre
};

/// What a sign or a light asks of the traffic.
struct Order {
    enum class Kind : std::uint8_t { light, stop, give_way, limit };

    Kind kind{};
    std::string_view signal{};  // its id
    double s = 0;
    float limit = 0;
    std::optional<bool> goes_along{};            // the traffic that it faces; by default, both ways
    std::optional<std::pair<int, int>> lanes{};  // the least and the greatest id; by default, all

    bool is_for(const Lane& lane) const {
        return goes_along.value_or(lane.goes_along) == lane.goes_along &&
               (!lanes || (lane.id >= lanes->first && lane.id <= lanes->second));
    }
};

struct Road {
    /// Throws InputError.
    Road(const XmlFile& file, pugi::xml_node road, glm::dvec2 origin, std::vector<Order> its_orders,
         Warnings& warnings);

    glm::vec3 point_at(double s, double t) const;
    /// The t of the left edge and of the right of each of a section's lanes.
    std::vector<glm::dvec2> edges_at(const Section& section, double s) const;
    /// Of the whole of a lane of a section.
    std::optional<float> limit_of(const Section& section, const Lane& lane) const;
    /// Such as "town" or "motorway"; empty if it has none.
    std::string_view type_at(double s) const;

    pugi::xml_node element;
    std::string name;
    std::string_view junction;  // that it is within, if any
    bool keeps_left;
    double length;
    ReferenceLine line;
    Cubics elevation;
    Cubics lane_offset;
    std::vector<Order> orders;
    struct Type {
        double s;
        std::string_view name;
        std::optional<float> limit;
    };
    std::vector<Type> types{};
    /// Those of the file, split again wherever a limit changes or an order stands.
    std::vector<Section> sections{};
};

/// Metres a second, of an element's attribute `name` in its `unit`. Nothing for "undefined".
std::optional<float> speed_in(const XmlFile& file, pugi::xml_node element, const char* name,
                              const char* usual_unit);

}  // namespace malecon::xodr
