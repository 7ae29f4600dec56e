#include <fmt/format.h>
#include <malecon/import/load.hpp>

#include <set>

#include "base/refusal.hpp"
#include "city/plan_faults.hpp"
#include "xodr_plan.hpp"

namespace malecon {
namespace xodr {
namespace {

/// Counts each element that no step reads, unless it is an empty list.
void count_unused(pugi::xml_node parent, Warnings& warnings) {
    static const std::map<std::string_view, std::set<std::string_view>> used{
        {"OpenDRIVE", {"header", "road", "controller", "junction"}},
        {"road",
         {"link", "type", "planView", "elevationProfile", "lateralProfile", "lanes", "objects",
          "signals"}},
        {"link", {"predecessor", "successor"}},
        {"type", {"speed"}},
        {"planView", {"geometry"}},
        {"geometry", {"line", "arc", "spiral", "poly3", "paramPoly3"}},
        {"elevationProfile", {"elevation"}},
        {"lanes", {"laneOffset", "laneSection"}},
        {"laneSection", {"left", "center", "right"}},
        {"left", {"lane"}},
        {"center", {"lane"}},
        {"right", {"lane"}},
        {"lane", {"link", "width", "border", "speed"}},
        {"objects", {"object"}},
        {"object", {"repeat", "outline", "outlines"}},
        {"outlines", {"outline"}},
        {"outline", {"cornerRoad", "cornerLocal"}},
        {"signals", {"signal", "signalReference"}},
        {"signal", {"validity"}},
        {"signalReference", {"validity"}},
        {"controller", {"control"}},
        {"junction", {"connection", "priority", "controller"}},
        {"connection", {"laneLink"}}};
    const auto children = used.find(parent.name());
    for (const pugi::xml_node child : parent.children()) {
        if (child.type() != pugi::node_element) continue;
        if (children != used.end() && children->second.contains(child.name()))
            count_unused(child, warnings);
        else if (!child.first_attribute().empty() || !child.first_child().empty())
            warnings.count(fmt::format("Elements <{}> of <{}>, not used",
                                       pugi::as_utf8(pugi::as_wide(child.name())), parent.name()));
    }
}

void check_version(const XmlFile& file, std::vector<std::string>& warnings) {
    const pugi::xml_node header = file.root().child("header");
    const double major = file.number(header, "revMajor", 1);
    const double minor = file.number(header, "revMinor", 4);
    if (major != 1 || minor < 4 || minor > 8)
        warnings.push_back(
            fmt::format("It is OpenDRIVE {}.{}, and is read as 1.4 to 1.8 are.", major, minor));
}

/// The file's own, unless that is so far off that a float would lose its centimetres.
glm::dvec2 origin_of(const XmlFile& file, std::vector<std::string>& warnings) {
    constexpr double kilometre = 1000;
    const pugi::xml_node first = file.root().child("road").child("planView").child("geometry");
    const glm::dvec2 place(file.number(first, "x", 0), file.number(first, "y", 0));
    if (glm::length(place) < widest_city) return {};
    const glm::dvec2 origin = glm::round(place / kilometre) * kilometre;
    warnings.push_back(
        fmt::format("It lies far from its origin, so its x {:.0f} and y {:.0f} are 0 here.",
                    origin.x, origin.y));
    return origin;
}

}  // namespace
}  // namespace xodr

CityPlan import_opendrive(const std::filesystem::path& path) {
    constexpr double largest_term = 1e30;  // a cubic over a tiny length can have huge ones
    constexpr double most_metres = 5'000'000;
    const XmlFile file(path, "Mend it, or export it again", largest_term);
    if (std::string_view(file.root().name()) != "OpenDRIVE")
        refuse_file(path, fmt::format("begins with <{}>, not <OpenDRIVE>", file.root().name()),
                    "Give an OpenDRIVE file");
    double metres = 0;
    for (const pugi::xml_node road : file.root().children("road")) {
        double drawn = 0;
        for (const pugi::xml_node piece : road.child("planView").children("geometry"))
            drawn += std::abs(file.number(piece, "length"));
        metres += std::max(drawn, file.number(road, "length"));
    }
    if (metres > most_metres)
        refuse_file(path,
                    fmt::format("has {:.0f} km of road, and the limit is 5,000 km", metres / 1000),
                    "Export a part of it");

    CityPlan plan;
    plan.name = path.string();
    xodr::check_version(file, plan.warnings);
    const glm::dvec2 origin = xodr::origin_of(file, plan.warnings);
    Warnings warnings;
    const xodr::Signals signals(file);
    std::vector<xodr::Road> roads;
    for (const pugi::xml_node road : file.root().children("road"))
        roads.emplace_back(file, road, origin, signals.orders_on(road, warnings), warnings);
    plan.roads = xodr::roads_of(file, roads, signals, warnings);
    xodr::add_ground(plan, roads);
    for (const xodr::Road& road : roads) xodr::add_objects(file, road, plan, warnings);
    xodr::count_unused(file.root(), warnings);
    warnings.append_to(plan.warnings);
    return checked(std::move(plan));
}

}  // namespace malecon
