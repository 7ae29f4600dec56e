// Which static objects to draw.
#pragma once

#include <malecon/culling/tunnels.hpp>
#include <malecon/engine/culling_method.hpp>

#include <array>

#include "occlusion.hpp"

namespace malecon {

/// Builds each method when it is first needed.
class StaticCuller {
public:
    StaticCuller(const City& city, const Occlusion& occlusion);

    /// From now on. `least_size` is as `grid_culler` takes it.
    void use(Culling method, float least_size);

    /// Replaces the selection's objects by those that any of `views` may show, ascending.
    void cull(std::span<const View> views, Selection& selection);
    /// Culls for one view again, and says how it went.
    std::vector<CullingStep> steps_for(const View& view);
    /// That the present method holds.
    std::size_t bytes();
    Tunnels& tunnels();

private:
    Culling method_for(const View& view) const;
    Culler& culler(Culling method);

    const City& city_;
    const Occlusion& occlusion_;
    Culling method_ = Culling::none;
    float least_size_ = 0;
    std::vector<Box> boxes_;
    std::array<std::unique_ptr<Culler>, index_of(Culling::tunnels) + 1> cullers_;
};

}  // namespace malecon
