// An OpenStreetMap file in memory, in local metres.
#pragma once

#include <malecon/import/load.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <unordered_map>

#include "city/region.hpp"
#include "id_map.hpp"
#include "import/warnings.hpp"

namespace malecon {

class Tags {
public:
    Tags() = default;
    Tags(std::initializer_list<std::pair<std::string, std::string>> pairs) {
        for (const auto& [key, value] : pairs) add(key, value);
    }

    void add(std::string_view key, std::string_view value) {
        pairs_.emplace_back(key, value);
        marks_ |= mark_of(key);
    }
    void reserve(std::size_t count) { pairs_.reserve(count); }
    bool empty() const { return pairs_.empty(); }
    /// Empty if there is no such key.
    std::string_view operator[](std::string_view key) const {
        return (marks_ & mark_of(key)) != 0 ? find(key) : std::string_view();
    }
    /// Whether the key is there, with any value but "no".
    bool has(std::string_view key) const { return !(*this)[key].empty() && (*this)[key] != "no"; }
    bool has_key_with(std::string_view part) const;
    bool is_any(std::string_view key, std::initializer_list<std::string_view> values) const;

private:
    static constexpr std::uint64_t mark_of(std::string_view key) {
        return key.empty()
                   ? 1
                   : std::uint64_t{1} << (key.size() * 7 +
                                          static_cast<std::size_t>(key.front() * 3 + key.back())) %
                                             64;
    }
    std::string_view find(std::string_view key) const;

    std::vector<std::pair<std::string, std::string>> pairs_;
    std::uint64_t marks_ =
        0;  // of its keys, by which most that are asked for are known to be absent
};

struct OsmData {
    struct TaggedNode {
        glm::vec2 position;
        Tags tags;
    };
    struct Way {
        std::vector<OsmId> nodes;
        Tags tags;
    };
    struct Multipolygon {
        std::vector<OsmId> ways;
        Tags tags;
    };
    struct Restriction {
        Tags tags;
        std::vector<OsmId> from;  // ways
        std::vector<OsmId> to;
        std::optional<OsmId> via_node;
        std::vector<OsmId> via_ways;
    };

    Georeference georeference;
    IdMap<glm::vec2> positions;
    // These are in the order of their ids, so that the city does not depend on that of the file.
    IdMap<TaggedNode> tagged_nodes;
    IdMap<Way> ways;
    std::map<OsmId, Multipolygon> multipolygons;
    std::map<OsmId, Restriction> restrictions;
    std::string remark;  // by Overpass, on a download that went wrong

    /// The runs of a way whose nodes the file holds.
    std::vector<Line> lines_of(const Way& way) const;

    struct Outline {
        Region region;                // empty if the file holds only part of it
        std::vector<Line> fragments;  // that part
    };

    /// Calls `visit` for each closed way and multipolygon whose tags are `wanted`.
    void for_each_area(const std::function<bool(const Tags&)>& wanted,
                       const std::function<void(const Tags&, const Outline&)>& visit) const;
};

constexpr float mapped_storey = 3.2f;  // metres, for each level that a map counts
constexpr const char* osm_credit = "© OpenStreetMap contributors";

/// Throws InputError.
OsmData read_osm(const std::filesystem::path& path, const LoadOptions& options);
CityPlan plan_of(const OsmData& data, const std::filesystem::path& path,
                 const LoadOptions& options);

/// Unless `side` is given, it is set to what the map shows, if it shows any.
RoadPlan roads_of(const OsmData& data, std::optional<DrivingSide>& side, Warnings& warnings);
std::vector<Building> buildings_of(const OsmData& data, Warnings& warnings);
std::vector<Area> areas_of(const OsmData& data);
/// Nothing if the map holds no evidence.
std::optional<DrivingSide> driving_side_of(const OsmData& data, const RoadPlan& roads);

}  // namespace malecon
