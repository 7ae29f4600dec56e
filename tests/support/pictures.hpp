// Pictures of a city with no traffic, drawn in this process.
#pragma once

#include "render/renderer.hpp"
#include "render/window.hpp"
#include "sim/simulation.hpp"

namespace malecon {

class CityCamera {
public:
    static constexpr glm::ivec2 size{640, 360};
    using Pixels = std::vector<std::uint32_t>;

    /// In the style of its place, with parked cars.
    explicit CityCamera(const std::string& city_name, Quality quality = Quality::low);

    const City& city() const { return city_; }
    Frame frame_of(const View& view, Culling culling = Culling::pvs);
    Pixels picture_of(const Frame& frame);

private:
    City city_;
    Window window_ = Window::offscreen();
    Canvas canvas_{size};
    Renderer renderer_;
    Simulation simulation_;
};

/// At 20 places along a tour, the largest share of the pixels in which any way of culling differs
/// from none.
double worst_difference_by_culling(const std::string& city_name);

/// The most pixels in any square of 20 whose brightness is like none near them in the picture
/// `before`. Slow movement makes none, and a detail that comes or goes makes a patch.
int new_pixels_in(const CityCamera::Pixels& picture, const CityCamera::Pixels& before);

}  // namespace malecon
