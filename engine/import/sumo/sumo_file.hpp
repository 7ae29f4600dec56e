// A file of SUMO's, as XML.
#pragma once

#include <malecon/import/load.hpp>
#include <pugixml.hpp>

#include "city/region.hpp"
#include "import/warnings.hpp"

namespace malecon {

class SumoFile {
public:
    /// Plain or compressed by gzip. Throws InputError.
    explicit SumoFile(std::filesystem::path path);

    pugi::xml_node root() const { return document_.document_element(); }
    /// These throw InputError, which names the element. A number has a `fallback` if it may be
    /// absent.
    double number(pugi::xml_node element, const char* name,
                  std::optional<double> fallback = {}) const;
    /// As UTF-8; empty if it is absent.
    std::string text(pugi::xml_node element, const char* name) const;
    /// "x,y x,y", each with or without a height.
    std::vector<glm::dvec3> points(pugi::xml_node element, const char* name) const;
    [[noreturn]] void refuse(pugi::xml_node element, std::string_view cause) const;

private:
    std::filesystem::path path_;
    pugi::xml_document document_;
};

/// The roads of a network, in metres from `origin`.
RoadPlan roads_of(const SumoFile& net, glm::dvec2 origin, Warnings& warnings);

}  // namespace malecon
