#include "sumo_file.hpp"

#include <fmt/core.h>
#include <malecon/engine/error.hpp>
#include <zlib.h>

#include <charconv>

#include "base/refusal.hpp"

namespace malecon {
namespace {

constexpr std::size_t largest_file = 1'000'000'000;  // bytes, unpacked

std::string text_of(const std::filesystem::path& path) {
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
    if (!file)
        throw InputError(fmt::format("{} cannot be read: {}. Check its name and permissions.",
                                     path.string(), std::generic_category().message(errno)));
    std::string text;
    std::vector<char> piece(1 << 20);
    for (int size = 0; (size = gzread(file.get(), piece.data(), piece.size())) > 0;) {
        text.append(piece.data(), size);
        if (text.size() > largest_file)
            throw InputError(fmt::format(
                "{} is larger than the limit of 1 GB. Crop it with netconvert.", path.string()));
    }
    int error = Z_OK;
    gzerror(file.get(), &error);
    if (error != Z_OK)
        throw InputError(
            fmt::format("{} is cut off or damaged: it does not unpack. Copy or export it again.",
                        path.string()));
    return text;
}

/// Takes a number off the front of `text`.
std::optional<double> take_number(std::string_view& text) {
    constexpr double largest = 1e9;
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    text = {end, text.end()};
    return error == std::errc() && std::abs(number) < largest ? std::optional(number)
                                                              : std::nullopt;
}

}  // namespace

SumoFile::SumoFile(std::filesystem::path path) : path_(std::move(path)) {
    const std::string bytes = text_of(path_);
    const pugi::xml_parse_result result = document_.load_buffer(bytes.data(), bytes.size());
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result)
        throw InputError(
            fmt::format("{} is cut off or damaged (at byte {}: {}). Copy or export it again.",
                        path_.string(), result.offset, result.description()));
}

double SumoFile::number(pugi::xml_node element, const char* name,
                        std::optional<double> fallback) const {
    if (!element.attribute(name) && fallback) return *fallback;
    std::string_view text = element.attribute(name).value();
    const std::optional<double> value = take_number(text);
    if (!value || !text.empty()) refuse(element, fmt::format("its {} is not a number", name));
    return *value;
}

/// pugixml converts UTF-16 and ISO 8859-1, and takes all else for UTF-8 without looking.
std::string SumoFile::text(pugi::xml_node element, const char* name) const {
    std::string value = element.attribute(name).value();
    if (pugi::as_utf8(pugi::as_wide(value)) != value)
        refuse_encoding(path_, fmt::format(R"(the {} of a <{}>)", name, element.name()));
    return value;
}

std::vector<glm::dvec3> SumoFile::points(pugi::xml_node element, const char* name) const {
    std::vector<glm::dvec3> points;
    std::string_view text = element.attribute(name).value();
    for (std::size_t start = 0; (start = text.find_first_not_of(' ')) != std::string_view::npos;) {
        text.remove_prefix(start);
        const auto take_next = [&](std::optional<double> if_absent) {
            if (!text.starts_with(',')) return if_absent;
            text.remove_prefix(1);
            return take_number(text);
        };
        const std::optional<double> x = take_number(text);
        const std::optional<double> y = take_next({});
        const std::optional<double> z = take_next(0);
        if (!x || !y || !z) refuse(element, fmt::format("its {} is not a list of x,y", name));
        points.emplace_back(*x, *y, *z);
        text.remove_prefix(std::min(text.find(' '), text.size()));
    }
    return points;
}

void SumoFile::refuse(pugi::xml_node element, std::string_view cause) const {
    throw InputError(
        fmt::format("{} has a bad <{}> \"{}\": {}. Write it again with SUMO's own tools.",
                    path_.string(), element.name(),
                    element.attribute("id").as_string(element.attribute("from").value()), cause));
}

}  // namespace malecon
