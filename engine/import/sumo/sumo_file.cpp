#include "sumo_file.hpp"

#include <fmt/core.h>
#include <malecon/engine/error.hpp>
#include <zlib.h>

#include <charconv>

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
    const std::string text = text_of(path_);
    if (const pugi::xml_parse_result result = document_.load_buffer(text.data(), text.size());
        !result)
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

std::vector<glm::dvec2> SumoFile::points(pugi::xml_node element, const char* name) const {
    std::vector<glm::dvec2> points;
    std::string_view text = element.attribute(name).value();
    for (std::size_t start = 0; (start = text.find_first_not_of(' ')) != std::string_view::npos;) {
        text.remove_prefix(start);
        const std::optional<double> x = take_number(text);
        const bool has_comma = text.starts_with(',');
        text.remove_prefix(has_comma ? 1 : 0);
        const std::optional<double> y = take_number(text);
        if (!x || !has_comma || !y)
            refuse(element, fmt::format("its {} is not a list of x,y", name));
        points.emplace_back(*x, *y);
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
