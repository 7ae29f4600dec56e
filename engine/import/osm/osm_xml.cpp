// OpenStreetMap's XML, through Expat. libosmium's own reader keeps what JOSM marks as deleted, and
// refuses the coordinates that Overpass's `out geom` puts within ways and relations.
#include <expat.h>
#include <fmt/format.h>
#include <malecon/os/os.hpp>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/file.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/osm/types_from_string.hpp>

#include <utility>

#include "base/refusal.hpp"
#include "osm_collector.hpp"

namespace malecon {
namespace {

struct Attributes {
    const XML_Char** pairs;

    /// Empty if it is absent.
    const char* operator[](std::string_view name) const {
        for (const XML_Char** pair = pairs; *pair != nullptr; pair += 2)
            if (name == *pair) return pair[1];
        return "";
    }
    bool is(std::string_view name, std::string_view value) const { return value == (*this)[name]; }
    OsmId id(std::string_view name) const { return osmium::string_to_object_id((*this)[name]); }
    /// Not valid if it is absent.
    osmium::Location location() const {
        osmium::Location location;
        if (!is("lat", "")) location.set_lat((*this)["lat"]).set_lon((*this)["lon"]);
        return location;
    }
};

class Elements {
public:
    explicit Elements(OsmCollector& collector) : collector_(collector) {}

    void open(std::string_view name, const Attributes& attributes) {
        is_in_remark_ = name == "remark";
        if (++depth_ == 1 && name != "osm")
            throw std::runtime_error(fmt::format("it begins with <{}>, not <osm>", name));
        if (name == "node" || name == "way" || name == "relation") {
            collector_.note_version(name.front(), attributes.id("id"),
                                    std::strtoll(attributes["version"], nullptr, 10));
            object_ = {attributes.id("id"),
                       attributes.is("action", "delete") || attributes.is("visible", "false"),
                       attributes.location()};
        } else if (name == "tag") {
            object_.tags.add(attributes["k"], attributes["v"]);
        } else if (name == "nd") {
            add_node(attributes);
        } else if (name == "member") {
            member_ = {attributes.is("type", "way"), attributes.id("ref"), attributes["role"]};
            if (!attributes.is("type", "relation")) object_.members.push_back(member_);
        }
    }

    void text(std::string_view piece) {
        if (is_in_remark_ && collector_.wants_nodes()) collector_.remark(piece);
    }

    void close(std::string_view name) {
        --depth_;
        is_in_remark_ = false;
        if (object_.is_deleted) return;
        if (name == "node") collector_.node(object_.id, object_.location, std::move(object_.tags));
        if (name == "way")
            collector_.way(object_.id, std::move(object_.nodes), std::move(object_.tags));
        if (name == "member" && !object_.nodes.empty())
            collector_.way(member_.id, std::exchange(object_.nodes, {}), {});
        if (name == "relation")
            collector_.relation(object_.id, object_.members, std::move(object_.tags));
    }

    std::exception_ptr failure;  // which must not be thrown through Expat

private:
    /// A point with no id is given one by its place, far below any that an editor hands out.
    void add_node(const Attributes& attributes) {
        constexpr OsmId below_all = -(OsmId{1} << 40);
        const osmium::Location at = attributes.location();
        const OsmId id = attributes.is("ref", "") ? below_all - ((OsmId{at.y()} + (1 << 30)) << 32 |
                                                                 static_cast<std::uint32_t>(at.x()))
                                                  : attributes.id("ref");
        object_.nodes.push_back(id);
        if (!object_.is_deleted) collector_.node(id, at, {});
    }

    struct Object {
        OsmId id = 0;
        bool is_deleted = false;
        osmium::Location location{};
        Tags tags{};
        std::vector<OsmId> nodes{};
        std::vector<OsmMember> members{};
    };

    OsmCollector& collector_;
    int depth_ = 0;
    bool is_in_remark_ = false;
    Object object_;
    OsmMember member_;
};

template <class Handle>
void guarded(void* parser, Handle handle) {
    Elements& elements = *static_cast<Elements*>(XML_GetUserData(static_cast<XML_Parser>(parser)));
    try {
        if (!elements.failure) handle(elements);
    } catch (...) {
        elements.failure = std::current_exception();
        XML_StopParser(static_cast<XML_Parser>(parser), XML_FALSE);
    }
}

[[noreturn]] void refuse_xml(const std::filesystem::path& path, XML_Parser parser) {
    const XML_Error error = XML_GetErrorCode(parser);
    if (error == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
    int at = 0;
    int size = 0;
    const char* bytes = XML_GetInputContext(parser, &at, &size);
    const bool is_a_wrong_letter = error == XML_ERROR_INVALID_TOKEN && bytes != nullptr &&
                                   at < size && static_cast<unsigned char>(bytes[at]) >= 0x80;
    if (is_a_wrong_letter || error == XML_ERROR_UNKNOWN_ENCODING ||
        error == XML_ERROR_INCORRECT_ENCODING)
        refuse_encoding(path, fmt::format("line {}", XML_GetCurrentLineNumber(parser)));
    throw std::runtime_error(
        fmt::format("line {}: {}", XML_GetCurrentLineNumber(parser), XML_ErrorString(error)));
}

}  // namespace

void read_osm_xml(const std::filesystem::path& path, const std::string& format,
                  OsmCollector& collector) {
    const int file = os::open_to_read(path);
    if (file < 0) throw std::system_error(errno, std::generic_category());
    const auto input = osmium::io::CompressionFactory::instance().create_decompressor(
        osmium::io::File("", format).compression(), file);

    Elements elements(collector);
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
        XML_ParserCreate(nullptr), XML_ParserFree);
    XML_SetUserData(parser.get(), &elements);
    XML_UseParserAsHandlerArg(parser.get());
    XML_SetElementHandler(
        parser.get(),
        [](void* self, const XML_Char* name, const XML_Char** pairs) {
            guarded(self, [&](Elements& all) { all.open(name, {pairs}); });
        },
        [](void* self, const XML_Char* name) {
            guarded(self, [&](Elements& all) { all.close(name); });
        });
    XML_SetCharacterDataHandler(parser.get(), [](void* self, const XML_Char* piece, int size) {
        guarded(self, [&](Elements& all) { all.text({piece, static_cast<std::size_t>(size)}); });
    });

    for (bool is_last = false; !is_last;) {
        const std::string text = input->read();
        is_last = text.empty();
        if (XML_Parse(parser.get(), text.data(), static_cast<int>(text.size()), is_last ? 1 : 0) ==
            XML_STATUS_OK)
            continue;
        if (elements.failure) std::rethrow_exception(elements.failure);
        refuse_xml(path, parser.get());
    }
    input->close();
}

}  // namespace malecon
