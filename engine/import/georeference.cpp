#include <GeographicLib/TransverseMercator.hpp>
#include <malecon/import/load.hpp>

namespace malecon {

glm::dvec2 to_metres(const Georeference& city, double latitude, double longitude) {
    static const GeographicLib::TransverseMercator projection(
        GeographicLib::Constants::WGS84_a(), GeographicLib::Constants::WGS84_f(), 1);
    glm::dvec2 metres{};
    projection.Forward(city.meridian, latitude, longitude, metres.x, metres.y);
    return metres * city.scale + city.shift;
}

}  // namespace malecon
