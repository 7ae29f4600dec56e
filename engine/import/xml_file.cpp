#include "xml_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <charconv>
#include <cmath>
#include <vector>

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
                "{} is larger than the limit of 1 GB. Export a part of it.", path.string()));
    }
    int error = Z_OK;
    gzerror(file.get(), &error);
    if (error != Z_OK)
        throw InputError(
            fmt::format("{} is cut off or damaged: it does not unpack. Copy or export it again.",
                        path.string()));
    return text;
}

}  // namespace

std::optional<double> take_number(std::string_view& text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    text = {end, text.end()};
    return error == std::errc() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

XmlFile::XmlFile(std::filesystem::path path, const char* remedy, double largest)
    : path_(std::move(path)), remedy_(remedy), largest_(largest) {
    const std::string bytes = text_of(path_);
    const pugi::xml_parse_result result = document_.load_buffer(bytes.data(), bytes.size());
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result)
        throw InputError(
            fmt::format("{} is cut off or damaged (at byte {}: {}). Copy or export it again.",
                        path_.string(), result.offset, result.description()));
}

double XmlFile::number(pugi::xml_node element, const char* name,
                       std::optional<double> fallback) const {
    const pugi::xml_attribute given = element.attribute(name);
    if (!given && fallback) return *fallback;
    if (!given) refuse(element, fmt::format("its {} is not a number: it has none", name));
    // XML Schema allows a plus sign, and spaces on either side.
    std::string_view text = given.value();
    text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
    const std::optional<double> value = take_number(text);
    if (!value || std::abs(*value) >= largest_ ||
        text.find_first_not_of(' ') != std::string_view::npos)
        refuse(element, fmt::format("its {} is not a number that can be used: \"{:.40}\"", name,
                                    this->text(element, name)));
    return *value;
}

/// pugixml converts UTF-16 and ISO 8859-1, and takes all else for UTF-8 without looking.
std::string XmlFile::text(pugi::xml_node element, const char* name) const {
    std::string value = element.attribute(name).value();
    if (pugi::as_utf8(pugi::as_wide(value)) != value)
        refuse_encoding(path_, fmt::format(R"(the {} of a <{}>)", name, element.name()));
    return value;
}

void XmlFile::refuse(pugi::xml_node element, std::string_view cause) const {
    const auto name_of = [](pugi::xml_node node) {
        const char* id = node.attribute("id").as_string(node.attribute("from").value());
        return *id == 0 ? fmt::format("<{}>", node.name())
                        : fmt::format("<{}> \"{}\"", node.name(), id);
    };
    pugi::xml_node outermost = element;
    while (outermost.parent() != root() && !outermost.parent().empty() && outermost != root())
        outermost = outermost.parent();
    refuse_file(path_,
                fmt::format("has a bad {}{}: {}", name_of(element),
                            outermost == element ? "" : " in " + name_of(outermost), cause),
                remedy_);
}

}  // namespace malecon
