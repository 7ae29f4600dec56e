// What the readers of OpenStreetMap's formats hand their objects to.
#pragma once

#include <osmium/osm/location.hpp>

#include "osm_data.hpp"

namespace malecon {

struct OsmMember {
    bool is_way = false;  // or else a node
    OsmId id = 0;
    std::string role;
};

/// Takes objects in any order. With a box, it must be shown the file twice: first for the nodes
/// within the box, and then for what refers to them.
class OsmCollector {
public:
    OsmCollector(std::filesystem::path path, const std::optional<GeoBox>& box)
        : path_(std::move(path)), box_(box) {}

    bool wants_nodes() const { return !is_second_pass_; }
    bool wants_ways() const { return is_second_pass_ || !box_; }
    void start_second_pass() { is_second_pass_ = true; }

    /// To be told of each object before it is handed over, also of a deleted one. `kind` is the
    /// first letter of its type. Throws InputError for a file of history, which has its versions in
    /// a row.
    void note_version(char kind, OsmId id, std::int64_t version);
    /// What the server had to say.
    void remark(std::string_view text) { data_.remark += text; }

    /// Throws InputError past the limit on nodes.
    void node(OsmId id, osmium::Location location, Tags tags);
    /// An outline that a relation spells out does not replace the way itself.
    void way(OsmId id, std::vector<OsmId> nodes, Tags tags);
    void relation(OsmId id, std::span<const OsmMember> members, Tags tags);

    /// In local metres. Throws InputError if the box held nothing.
    OsmData finish(const std::optional<glm::dvec2>& origin);

private:
    std::filesystem::path path_;
    std::optional<GeoBox> box_;
    bool is_second_pass_ = false;
    IdMap<osmium::Location> locations_;
    OsmData data_;
    std::pair<char, OsmId> last_object_{};
    std::int64_t last_version_ = 0;  // 0 where a file gives none
};

/// Both throw what their libraries do for a damaged file.
void read_osm_pbf(const std::filesystem::path& path, OsmCollector& collector);
void read_osm_xml(const std::filesystem::path& path, const std::string& format,
                  OsmCollector& collector);

}  // namespace malecon
