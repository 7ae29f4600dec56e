// The steps that make a plan of an OpenDRIVE file. All throw InputError.
#pragma once

#include <malecon/engine/city_plan.hpp>

#include <unordered_map>

#include "strands.hpp"

namespace malecon::xodr {

/// The <signal>s of a file, by their ids.
class Signals {
public:
    explicit Signals(const XmlFile& file);
    /// Of its own signals, and of those that it refers to.
    std::vector<Order> orders_on(pugi::xml_node road, Warnings& warnings) const;
    /// The number of the first controller that it is under, in their sequence.
    std::optional<std::size_t> phase_of(std::string_view signal) const;

private:
    const XmlFile& file_;
    std::unordered_map<std::string_view, pugi::xml_node> signals_;
    std::unordered_map<std::string_view, std::size_t> references_;  // how many each has
    std::unordered_map<std::string_view, std::size_t> phases_;
};

/// What the file says of one of a plan's connections.
struct TurnRules {
    std::vector<const Order*> orders;
    bool is_outranked = false;  // by a junction's <priority>
};

/// With the file's own heights.
RoadPlan roads_of(const XmlFile& file, std::span<const Road> roads, const Signals& signals,
                  Warnings& warnings);
/// Gives the connections their ranks and lights, and the roads their signs.
void settle_turns(RoadPlan& plan, std::span<const TurnRules> rules, const Signals& signals,
                  Warnings& warnings);
/// Gives the plan a ground that meets its roads, unless they are all at height 0. Their heights are
/// then from that.
void add_ground(CityPlan& plan, std::span<const Road> roads);
void add_objects(const XmlFile& file, const Road& road, CityPlan& plan, Warnings& warnings);

}  // namespace malecon::xodr
