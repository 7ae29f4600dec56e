#include <GeographicLib/TransverseMercator.hpp>
#include <malecon/import/load.hpp>

namespace malecon {
namespace {

const GeographicLib::TransverseMercator& projection() {
    static const GeographicLib::TransverseMercator mercator(GeographicLib::Constants::WGS84_a(),
                                                            GeographicLib::Constants::WGS84_f(), 1);
    return mercator;
}

}  // namespace

glm::dvec2 to_metres(const Georeference& city, double latitude, double longitude) {
    glm::dvec2 metres{};
    projection().Forward(city.meridian, latitude, longitude, metres.x, metres.y);
    return metres * city.scale + city.shift;
}

glm::dvec2 to_degrees(const Georeference& city, glm::dvec2 metres) {
    const glm::dvec2 plain = (metres - city.shift) / city.scale;
    glm::dvec2 degrees{};
    projection().Reverse(city.meridian, plain.x, plain.y, degrees.y, degrees.x);
    return degrees;
}

}  // namespace malecon
