#include "sumo_file.hpp"

#include <fmt/format.h>

namespace malecon {
namespace {

constexpr double largest_number = 1e9;

}  // namespace

SumoFile::SumoFile(std::filesystem::path path)
    : XmlFile(std::move(path), "Write it again with SUMO's own tools", largest_number) {}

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
        if (!x || !y || !z || glm::length(glm::dvec3(*x, *y, *z)) >= largest_number)
            refuse(element, fmt::format("its {} is not a list of x,y", name));
        points.emplace_back(*x, *y, *z);
        text.remove_prefix(std::min(text.find(' '), text.size()));
    }
    return points;
}

}  // namespace malecon
