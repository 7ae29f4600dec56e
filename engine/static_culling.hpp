// Which static objects to draw.
#pragma once

#include <malecon/engine/settings.hpp>

#include <array>

#include "occlusion.hpp"

namespace malecon {

/// Builds each method when it is first needed.
class StaticCuller {
public:
    StaticCuller(const City& city, const Settings& settings, const Occlusion& occlusion);

    /// Replaces the selection's objects by those that any of `views` may show, ascending.
    void cull(std::span<const View> views, Selection& selection);
    /// That the present method holds.
    std::size_t bytes();

private:
    Culling method_for(const View& view) const;
    Culler& culler(Culling method);

    const City& city_;
    const Settings& settings_;
    const Occlusion& occlusion_;
    std::vector<Box> boxes_;
    std::array<std::unique_ptr<Culler>, index_of(Culling::tunnels) + 1> cullers_;
};

}  // namespace malecon
