// The lanes of motor traffic, one strand for each lane of each section, and which leads to which.
#pragma once

#include "xodr_road.hpp"

namespace malecon::xodr {

struct Strand {
    const Road* road;
    const Section* section;
    const Lane* lane;
    std::vector<double> middle{};  // its t, at even steps along the section
    float width = 0;               // at its widest
    std::vector<std::size_t> next{};
    std::vector<std::size_t> before{};
    std::vector<const Order*>
        orders{};  // that its traffic meets as it leaves, or within a junction

    double s_of(std::size_t step) const;
    /// As its traffic goes.
    Polyline line() const;
    glm::vec3 end_point(bool is_at_end) const;
};

/// Section by section, each from left to right. They refer to `roads`.
std::vector<Strand> strands_of(const XmlFile& file, std::span<const Road> roads,
                               Warnings& warnings);

}  // namespace malecon::xodr
