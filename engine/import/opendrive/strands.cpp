#include "strands.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <unordered_map>

#include "city/plan_faults.hpp"

namespace malecon::xodr {
namespace {

constexpr double sample_spacing = 0.5;  // metres
constexpr double too_narrow = 1.5;   // metres: a lane that is ever narrower is opening or closing
constexpr double wide_enough = 2.5;  // from which a car keeps to the middle of such a lane

struct SectionEnd {
    const Section* section;
    bool is_at_end;
};

/// Where a lane opens or closes, its cars move over from the lane beside it, or back.
void add_strands(const Road& road, const Section& section, std::vector<Strand>& strands) {
    const auto steps = static_cast<std::size_t>(1 + (section.end - section.start) / sample_spacing);
    std::vector<std::vector<glm::dvec2>> edges;
    for (std::size_t step = 0; step <= steps; ++step)
        edges.push_back(road.edges_at(
            section, std::lerp(section.start, section.end - 1e-9,
                               static_cast<double>(step) / static_cast<double>(steps))));
    const auto widths_of = [&](std::size_t lane) {
        glm::dvec2 range(std::numeric_limits<double>::max(), 0);
        for (const std::vector<glm::dvec2>& across : edges) {
            const double width = across[lane].x - across[lane].y;
            range = {std::min(range.x, width), std::max(range.y, width)};
        }
        return range;
    };

    const std::vector<Lane>& lanes = section.lanes;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (!lanes[i].use()) continue;
        const glm::dvec2 widths = widths_of(i);
        std::size_t beside = i;
        for (const std::size_t other : {i - 1, i + 1})
            if (widths.x < too_narrow && other < lanes.size() &&
                lanes[other].use() == LaneUse::any &&
                lanes[other].goes_along == lanes[i].goes_along &&
                widths_of(other).x > std::max(widths_of(beside).x, too_narrow))
                beside = other;
        if (widths.y < (beside == i ? too_narrow : 0.01)) continue;
        Strand& strand = strands.emplace_back(
            Strand{&road, &section, &lanes[i], {}, static_cast<float>(widths.y)});
        for (const std::vector<glm::dvec2>& across : edges) {
            const double share = std::min((across[i].x - across[i].y) / wide_enough, 1.0);
            strand.middle.push_back(
                std::lerp(across[beside].x + across[beside].y, across[i].x + across[i].y, share) /
                2);
        }
    }
}

class Linker {
public:
    Linker(const XmlFile& file, std::span<const Road> roads, std::vector<Strand>& strands,
           Warnings& warnings)
        : strands_(strands), warnings_(warnings) {
        for (const Road& road : roads)
            if (!roads_.emplace(road.element.attribute("id").value(), &road).second)
                file.refuse(road.element, "another road has its id");
        for (std::size_t i = 0; i < strands.size(); ++i)
            by_section_[strands[i].section].push_back(i);
    }

    void link_road(const Road& road) {
        for (const Section& section : road.sections)
            if (&section != &road.sections.back())
                link_ends({&section, true}, {&section + 1, false});
        for (const bool is_at_end : {false, true}) {
            const pugi::xml_node link =
                road.element.child("link").child(is_at_end ? "successor" : "predecessor");
            if (std::string_view(link.attribute("elementType").value()) != "road") continue;
            if (const Road* other = road_named(link, "elementId"))
                link_ends(end_of(road, is_at_end),
                          end_of(*other, is_met_at_end(link, *other, road, is_at_end)));
        }
    }

    /// A direct junction has no roads of its own.
    void link_junction(pugi::xml_node junction) {
        for (const pugi::xml_node connection : junction.children("connection")) {
            const Road* in = road_named(connection, "incomingRoad");
            const Road* on =
                road_named(connection, connection.attribute("linkedRoad").empty() ? "connectingRoad"
                                                                                  : "linkedRoad");
            if (in == nullptr || on == nullptr) continue;
            const bool is_at_end =
                std::string_view(connection.attribute("contactPoint").value()) == "end";
            const SectionEnd from = end_of(*in, is_met_at_end({}, *in, *on, is_at_end));
            for (const pugi::xml_node link : connection.children("laneLink"))
                link_lanes(from, link.attribute("from").as_int(), end_of(*on, is_at_end),
                           link.attribute("to").as_int());
            meetings_.emplace_back(from, end_of(*on, is_at_end));
        }
    }

    /// Files leave out the links of lanes that simply go on, and of those that open or close.
    void link_what_touches() {
        constexpr float touching = 0.6f;  // metres
        std::vector<std::array<bool, 2>> is_loose;
        for (const Strand& strand : strands_)
            is_loose.push_back({(strand.lane->goes_along ? strand.before : strand.next).empty(),
                                (strand.lane->goes_along ? strand.next : strand.before).empty()});
        for (const auto& [one, other] : meetings_)
            for (const std::size_t a : by_section_[one.section])
                for (const std::size_t b : by_section_[other.section])
                    if ((is_loose[a][one.is_at_end ? 1 : 0] ||
                         is_loose[b][other.is_at_end ? 1 : 0]) &&
                        gap_between(a, one, b, other) < touching)
                        link(a, one, b, other);
    }

private:
    static SectionEnd end_of(const Road& road, bool is_at_end) {
        return {is_at_end ? &road.sections.back() : &road.sections.front(), is_at_end};
    }

    const Road* road_named(pugi::xml_node element, const char* attribute) {
        const auto found = roads_.find(element.attribute(attribute).value());
        if (found != roads_.end()) return found->second;
        warnings_.count("Links to roads that are not in the file, left out");
        return nullptr;
    }

    /// As `link` says, or else whichever end of `road` is the nearer to that of `other`.
    static bool is_met_at_end(pugi::xml_node link, const Road& road, const Road& other,
                              bool is_at_others_end) {
        if (const std::string_view given = link.attribute("contactPoint").value(); !given.empty())
            return given == "end";
        const glm::vec3 place = other.point_at(is_at_others_end ? other.length : 0, 0);
        return glm::distance(road.point_at(road.length, 0), place) <
               glm::distance(road.point_at(0, 0), place);
    }

    void link_ends(SectionEnd one, SectionEnd other) {
        meetings_.emplace_back(one, other);
        for (const Lane& lane : one.section->lanes)
            for (const int id : lane.links.at(one.is_at_end ? 1 : 0))
                link_lanes(one, lane.id, other, id);
        if (other.section == one.section + 1 && one.is_at_end && !other.is_at_end)
            for (const Lane& lane : other.section->lanes)
                for (const int id : lane.links[0]) link_lanes(other, lane.id, one, id);
    }

    void link_lanes(SectionEnd one, int id, SectionEnd other, int others_id) {
        constexpr float widest_gap = 4.5f;  // metres
        for (const std::size_t a : by_section_[one.section])
            for (const std::size_t b : by_section_[other.section]) {
                if (strands_[a].lane->id != id || strands_[b].lane->id != others_id) continue;
                if (gap_between(a, one, b, other) <= widest_gap)
                    link(a, one, b, other);
                else
                    warnings_.count("Links between lanes that do not meet, left out");
            }
    }

    float gap_between(std::size_t a, SectionEnd one, std::size_t b, SectionEnd other) const {
        return glm::distance(strands_[a].end_point(one.is_at_end),
                             strands_[b].end_point(other.is_at_end));
    }

    /// From whichever of the two its traffic leaves there.
    void link(std::size_t a, SectionEnd one, std::size_t b, SectionEnd other) {
        const bool leaves_a = strands_[a].lane->goes_along == one.is_at_end;
        if (leaves_a == (strands_[b].lane->goes_along == other.is_at_end) ||
            strands_[a].lane->use() == LaneUse::closed ||
            strands_[b].lane->use() == LaneUse::closed)
            return;
        if (!leaves_a) std::swap(a, b);
        if (std::ranges::count(strands_[a].next, b) > 0) return;
        strands_[a].next.push_back(b);
        strands_[b].before.push_back(a);
    }

    std::vector<Strand>& strands_;
    Warnings& warnings_;
    std::unordered_map<std::string_view, const Road*> roads_;
    std::unordered_map<const Section*, std::vector<std::size_t>> by_section_;
    std::vector<std::pair<SectionEnd, SectionEnd>> meetings_;
};

/// One that stands a little before a road's end is taken to be for the junction there.
void give_orders(Strand& strand) {
    constexpr double near_the_end = 25;  // metres
    constexpr double slack = 0.5;
    const Road& road = *strand.road;
    const bool goes_along = strand.lane->goes_along;
    const auto way_in = [&](double s) { return goes_along ? s : road.length - s; };
    const double entry = way_in(goes_along ? strand.section->start : strand.section->end);
    const double exit = way_in(goes_along ? strand.section->end : strand.section->start);
    for (const Order& order : road.orders) {
        if (order.kind == Order::Kind::limit || !order.is_for(*strand.lane)) continue;
        const double at =
            way_in(order.s) > road.length - near_the_end ? road.length : way_in(order.s);
        if (!road.junction.empty() || (at > entry + slack && at <= exit + slack) ||
            (at == exit && exit > entry))
            strand.orders.push_back(&order);
    }
}

}  // namespace

double Strand::s_of(std::size_t step) const {
    return std::lerp(section->start, section->end,
                     static_cast<double>(step) / static_cast<double>(middle.size() - 1));
}

Polyline Strand::line() const {
    Polyline points;
    for (std::size_t step = 0; step < middle.size(); ++step)
        points.push_back(road->point_at(s_of(step), middle[step]));
    if (!lane->goes_along) std::ranges::reverse(points);
    return points;
}

glm::vec3 Strand::end_point(bool is_at_end) const {
    return is_at_end ? road->point_at(section->end, middle.back())
                     : road->point_at(section->start, middle.front());
}

std::vector<Strand> strands_of(const XmlFile& file, std::span<const Road> roads,
                               Warnings& warnings) {
    std::vector<Strand> strands;
    for (const Road& road : roads) {
        const std::size_t before = strands.size();
        for (const Section& section : road.sections) add_strands(road, section, strands);
        if (strands.size() == before)
            warnings.count("Roads with no lane for motor traffic, left out");
    }
    for (Strand& strand : strands) {
        if (strand.width > 50 || !std::ranges::all_of(strand.line(), is_on_the_map))
            file.refuse(strand.road->element,
                        "a lane of it is over 50 m wide, or lies over 120 km from the other roads");
        give_orders(strand);
    }

    Linker linker(file, roads, strands, warnings);
    for (const Road& road : roads) linker.link_road(road);
    for (const pugi::xml_node junction : file.root().children("junction"))
        linker.link_junction(junction);
    linker.link_what_touches();
    return strands;
}

}  // namespace malecon::xodr
