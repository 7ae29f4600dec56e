#include "pictures.hpp"

#include <doctest/doctest.h>

#include <numeric>
#include <set>

#include "scenario/setting_names.hpp"
#include "style/dressing.hpp"
#include "vehicle/tour.hpp"

namespace malecon {

CityCamera::CityCamera(const std::string& city_name, Quality quality)
    : city_(build_city(load_in_style(city_name, {.has_parked_cars = true}, "auto"))),
      renderer_(city_, quality, {}),
      simulation_(city_, {}, 1) {}

Frame CityCamera::frame_of(const View& view, Culling culling) {
    simulation_.change({.culling = culling});
    return simulation_.tick(std::array{view});
}

CityCamera::Pixels CityCamera::picture_of(const Frame& frame) {
    Picture picture{frame.views, frame.objects, {}, {}};
    picture.is_culled = simulation_.settings().culling != Culling::none;
    renderer_.draw(picture, {.size = size}, nullptr, {canvas_.id(), size});
    Pixels pixels(std::size_t{size.x} * size.y);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

double worst_difference_by_culling(const std::string& city_name) {
    CityCamera camera(city_name);
    double worst = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const View view = Tour(camera.city(), TourKind::spin, seed).next();
        const CityCamera::Pixels truth = camera.picture_of(camera.frame_of(view, Culling::none));
        CHECK(std::ranges::count(truth, truth.front()) <
              std::ssize(truth));               // or blanks would pass
        std::set<std::vector<ObjectId>> drawn;  // several methods often keep the very same
        for (const auto& [name, culling] : culling_names) {
            if (culling == Culling::none) continue;
            const Frame frame = camera.frame_of(view, culling);
            if (!drawn.insert(frame.objects).second) continue;
            const double unlike =
                std::transform_reduce(truth.begin(), truth.end(), camera.picture_of(frame).begin(),
                                      0.0, std::plus(), std::not_equal_to());
            worst = std::max(worst, unlike / static_cast<double>(truth.size()));
        }
    }
    return worst;
}

int new_pixels_in(const CityCamera::Pixels& picture, const CityCamera::Pixels& before) {
    constexpr int side = 20;
    constexpr int reach = 4;       // pixels
    constexpr int unnoticed = 12;  // of 255
    constexpr int width = CityCamera::size.x;
    const auto green = [](const CityCamera::Pixels& pixels, Cell at) {
        return static_cast<int>(pixels[at.y * width + at.x] >> 8 & 0xff);
    };
    std::vector<int> counts(picture.size() / side / side);
    CellRange{Cell(reach), CityCamera::size - reach - 1}.for_each([&](Cell at) {
        const int now = green(picture, at);
        if (std::abs(now - green(before, at)) <= unnoticed) return;
        int least = 255;
        int most = 0;
        CellRange{at - reach, at + reach}.for_each([&](Cell near) {
            least = std::min(least, green(before, near));
            most = std::max(most, green(before, near));
        });
        if (now < least - unnoticed || now > most + unnoticed)
            ++counts[at.y / side * (width / side) + at.x / side];
    });
    return std::ranges::max(counts);
}

}  // namespace malecon
