#include "osm_collector.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <algorithm>

#include "osm_scenery.hpp"
#include "osm_walking.hpp"

namespace malecon {
namespace {

constexpr std::size_t most_nodes = 20'000'000;

}  // namespace

void OsmCollector::note_version(char kind, OsmId id, std::int64_t version) {
    if (last_object_ == std::pair(kind, id) && version != last_version_ &&
        std::min(version, last_version_) > 0)
        throw InputError(
            fmt::format("{} is a history file, with several versions of each object. Take the "
                        "latest with: osmium time-filter FILE -o latest.osm.pbf",
                        path_.string()));
    last_object_ = {kind, id};
    last_version_ = version;
}

void OsmCollector::node(OsmId id, osmium::Location location, Tags tags) {
    if (!wants_nodes() || !location.valid() ||
        (box_ && !box_->contains(location.lon(), location.lat())))
        return;
    locations_[id] = location;
    if (tags.has("highway") || tags.has("natural") || tags.has("barrier") || tags.has("noexit") ||
        attraction_of(tags) || is_scenery(tags))
        data_.tagged_nodes[id].tags = std::move(tags);
    if (locations_.size() > most_nodes)
        throw InputError(fmt::format(
            "{} holds more than the limit of {} million nodes. Give a smaller area with --bbox.",
            path_.string(), most_nodes / 1'000'000));
}

void OsmCollector::way(OsmId id, std::vector<OsmId> nodes, Tags tags) {
    const auto is_kept = [&](OsmId node) { return locations_.contains(node); };
    if (!wants_ways() || (box_ && std::ranges::none_of(nodes, is_kept)) ||
        (tags.empty() && data_.ways.contains(id)))
        return;
    data_.ways[id] = {std::move(nodes), std::move(tags)};
}

void OsmCollector::relation(OsmId id, std::span<const OsmMember> members, Tags tags) {
    const auto is_kept = [&](const OsmMember& member) {
        return member.is_way && data_.ways.contains(member.id);
    };
    if (!wants_ways() || (box_ && std::ranges::none_of(members, is_kept))) return;
    if (tags["type"] == "multipolygon") {
        OsmData::Multipolygon& kept = data_.multipolygons[id] = {{}, std::move(tags)};
        for (const OsmMember& member : members)
            if (member.is_way) kept.ways.push_back(member.id);
    } else if (tags["type"].starts_with("restriction")) {
        OsmData::Restriction& kept = data_.restrictions[id] = {};
        kept.tags = std::move(tags);
        for (const auto& [is_way, member, role] : members) {
            if (role == "from") kept.from.push_back(member);
            if (role == "to") kept.to.push_back(member);
            if (role == "via" && is_way) kept.via_ways.push_back(member);
            if (role == "via" && !is_way) kept.via_node = member;
        }
    }
}

/// By default around the median node, since a long ferry or border may reach far outside the town.
OsmData OsmCollector::finish(const std::optional<glm::dvec2>& origin) {
    if (locations_.empty() && box_)
        throw InputError(fmt::format(
            "{} has nothing within that box. Give --bbox as west,south,east,north, in degrees.",
            path_.string()));
    data_.tagged_nodes.sort();
    data_.ways.sort();
    if (locations_.empty()) return std::move(data_);
    const auto median = [&](double (osmium::Location::*coordinate)() const) {
        std::vector<double> values;
        for (const auto& [id, location] : locations_) values.push_back((location.*coordinate)());
        const auto middle = values.begin() + std::ssize(values) / 2;
        std::ranges::nth_element(values, middle);
        return *middle;
    };
    Georeference& earth = data_.georeference;
    earth.meridian = origin ? origin->x : median(&osmium::Location::lon);
    earth.shift =
        -to_metres(earth, origin ? origin->y : median(&osmium::Location::lat), earth.meridian);
    data_.positions.reserve(locations_.size());
    for (const auto& [id, location] : locations_)
        data_.positions[id] = to_metres(earth, location.lat(), location.lon());
    for (auto& [id, node] : data_.tagged_nodes) node.position = data_.positions.at(id);
    return std::move(data_);
}

}  // namespace malecon
