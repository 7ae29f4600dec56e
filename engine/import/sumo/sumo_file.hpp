// A file of SUMO's, as XML.
#pragma once

#include <malecon/import/load.hpp>

#include "city/region.hpp"
#include "import/warnings.hpp"
#include "import/xml_file.hpp"

namespace malecon {

class SumoFile : public XmlFile {
public:
    explicit SumoFile(std::filesystem::path path);

    /// "x,y x,y", each with or without a height. Throws InputError.
    std::vector<glm::dvec3> points(pugi::xml_node element, const char* name) const;
};

/// The roads of a network, in metres from `origin`.
RoadPlan roads_of(const SumoFile& net, glm::dvec2 origin, Warnings& warnings);

}  // namespace malecon
