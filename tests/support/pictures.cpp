#include "pictures.hpp"

#include <doctest/doctest.h>
#include <malecon/import/load.hpp>

#include <numeric>
#include <set>

#include "render/renderer.hpp"
#include "render/window.hpp"
#include "scenario/setting_names.hpp"
#include "sim/simulation.hpp"
#include "vehicle/tour.hpp"

namespace malecon {

double worst_difference_by_culling(const std::string& city_name) {
    constexpr glm::ivec2 size{640, 360};
    const City city = build_city(load_plan(city_name));
    const Window window = Window::offscreen();
    const Canvas canvas(size);
    Renderer renderer(city, Quality::low, {});
    Simulation simulation(city, {}, 1);
    const auto frame_of = [&](const View& view, Culling culling) {
        simulation.change({.culling = culling});
        return simulation.tick(std::array{view});
    };
    const auto picture_of = [&](const Frame& frame) {
        renderer.draw({frame.views, frame.objects, {}, {}}, {.size = size}, nullptr,
                      {canvas.id(), size});
        std::vector<std::uint32_t> pixels(std::size_t{size.x} * size.y);
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return pixels;
    };

    double worst = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const View view = Tour(city, TourKind::spin, seed).next();
        const std::vector<std::uint32_t> truth = picture_of(frame_of(view, Culling::none));
        CHECK(std::ranges::count(truth, truth.front()) <
              std::ssize(truth));               // or blanks would pass
        std::set<std::vector<ObjectId>> drawn;  // several methods often keep the very same
        for (const auto& [name, culling] : culling_names) {
            if (culling == Culling::none) continue;
            const Frame frame = frame_of(view, culling);
            if (!drawn.insert(frame.objects).second) continue;
            const double unlike =
                std::transform_reduce(truth.begin(), truth.end(), picture_of(frame).begin(), 0.0,
                                      std::plus(), std::not_equal_to());
            worst = std::max(worst, unlike / static_cast<double>(truth.size()));
        }
    }
    return worst;
}

}  // namespace malecon
