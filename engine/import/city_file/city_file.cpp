#include "city_file.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "base/bytes.hpp"
#include "base/output_file.hpp"
#include "base/refusal.hpp"
#include "plan_records.hpp"

namespace malecon {
namespace {

constexpr std::string_view magic = "MALECON\n";
constexpr std::size_t header_size = magic.size() + 4 + 8 + 8;
constexpr std::string_view copy_it_again = "Copy it or bake it again";

/// Reads on past the header, once that has vouched for the rest.
CityPlan plan_in(std::string_view file, const std::filesystem::path& path) {
    if (!magic.starts_with(file.substr(0, magic.size())))
        refuse_file(path, "is not a Malecón city", "Make one with malecon bake");
    if (file.size() < header_size) refuse_file(path, "is cut off within its header", copy_it_again);
    Reader in(file.substr(magic.size()));
    const auto format = in.next<std::uint32_t>();
    const auto size = in.next<std::uint64_t>();
    const auto checksum = in.next<std::uint64_t>();
    if (format > city_format)
        refuse_file(path,
                    fmt::format("is of format {}, which is newer than this program's {}", format,
                                city_format),
                    "Update Malecón, or bake the map again");
    if (in.rest().size() < size)
        refuse_file(
            path,
            fmt::format("is cut off after {} of its {} bytes", file.size(), header_size + size),
            copy_it_again);
    if (format == 0 || in.rest().size() > size || checksum_of(in.rest()) != checksum)
        refuse_file(path, "is damaged: it fails its checksum", copy_it_again);
    return decode(decompressed(in.rest()), format);
}

}  // namespace

CityPlan read_city_file(const std::filesystem::path& path) {
    std::ostringstream file;
    if (!(file << std::ifstream(path, std::ios::binary).rdbuf()))
        refuse_file(path, "cannot be read", "Check its permissions");
    try {
        CityPlan plan = plan_in(file.view(), path);
        plan.name = path.string();
        return plan;
    } catch (const BadBytes& fault) {
        refuse_file(path, fmt::format("is damaged: {}", fault.what()), copy_it_again);
    }
}

void check_city_file_is_writable(const std::filesystem::path& path) {
    if (path.extension() != ".city")
        refuse_file(path, "would not open again under that name", "Give a name that ends in .city");
    check_is_writable(path);
}

void write_city_file(const CityPlan& plan, const std::filesystem::path& path) {
    const std::string body = compressed(encode(plan));
    Writer out{std::string(magic)};
    out(city_format);
    out(std::uint64_t{body.size()});
    out(checksum_of(body));
    replace_file(path, out.bytes + body);
}

}  // namespace malecon
