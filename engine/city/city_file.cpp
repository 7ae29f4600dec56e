#include <fmt/core.h>
#include <unistd.h>
#include <malecon/engine/city_file.hpp>
#include <malecon/engine/error.hpp>

#include <fstream>
#include <memory>
#include <sstream>

#include "bytes.hpp"
#include "plan_records.hpp"

namespace malecon {
namespace {

constexpr std::string_view magic = "MALECON\n";
constexpr std::size_t header_size = magic.size() + 4 + 8 + 8;

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view cause,
                         std::string_view remedy = "Copy it or bake it again") {
    throw InputError(fmt::format("{} {}. {}.", path.string(), cause, remedy));
}

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, int error) {
    refuse(path, "cannot be written: " + std::generic_category().message(error),
           "Choose another place for it");
}

/// Reads on past the header, once that has vouched for the rest.
CityPlan plan_in(std::string_view file, const std::filesystem::path& path) {
    if (!magic.starts_with(file.substr(0, magic.size())))
        refuse(path, "is not a Malecón city", "Make one with malecon bake");
    if (file.size() < header_size) refuse(path, "is cut off within its header");
    Reader in(file.substr(magic.size()));
    const auto format = in.next<std::uint32_t>();
    const auto size = in.next<std::uint64_t>();
    const auto checksum = in.next<std::uint64_t>();
    if (format > city_format)
        refuse(path,
               fmt::format("is of format {}, which is newer than this program's {}", format,
                           city_format),
               "Update Malecón, or bake the map again");
    if (in.rest().size() < size)
        refuse(path,
               fmt::format("is cut off after {} of its {} bytes", file.size(), header_size + size));
    if (format == 0 || in.rest().size() > size || checksum_of(in.rest()) != checksum)
        refuse(path, "is damaged: it fails its checksum");
    return decode(decompressed(in.rest()), format);
}

}  // namespace

CityPlan read_city_file(const std::filesystem::path& path) {
    std::ostringstream file;
    if (!(file << std::ifstream(path, std::ios::binary).rdbuf()))
        refuse(path, "cannot be read", "Check its permissions");
    try {
        CityPlan plan = plan_in(file.view(), path);
        plan.name = path.string();
        return plan;
    } catch (const BadBytes& fault) {
        refuse(path, fmt::format("is damaged: {}", fault.what()));
    }
}

void check_city_file_is_writable(const std::filesystem::path& path) {
    if (path.extension() != ".city")
        refuse(path, "would not open again under that name", "Give a name that ends in .city");
    if (std::filesystem::is_directory(path)) refuse_to_write(path, EISDIR);
    if (access(std::filesystem::absolute(path).parent_path().c_str(), W_OK) != 0)
        refuse_to_write(path, errno);
}

void write_city_file(const CityPlan& plan, const std::filesystem::path& path) {
    const std::string body = compressed(encode(plan));
    Writer out{std::string(magic)};
    out(city_format);
    out(std::uint64_t{body.size()});
    out(checksum_of(body));
    out.bytes += body;

    const std::string draft = fmt::format("{}.{}.part", path.string(), getpid());
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(draft.c_str(), "wb"),
                                                               std::fclose);
    if (!file || std::fwrite(out.bytes.data(), out.bytes.size(), 1, file.get()) != 1 ||
        std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0 ||
        std::rename(draft.c_str(), path.c_str()) != 0) {
        const int error = errno;
        std::remove(draft.c_str());
        refuse_to_write(path, error);
    }
}

}  // namespace malecon
