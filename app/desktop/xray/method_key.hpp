// What the marks of a culling method mean, and how many of each there are.
#pragma once

#include <malecon/engine/frame.hpp>

#include "render/palette.hpp"
#include "text/language.hpp"

namespace malecon {

struct MethodKey {
    struct Entry {
        std::uint32_t colour;
        Words words;
        std::size_t count;
    };

    /// `in_pvs` counts the objects that the eye's cell keeps.
    static MethodKey of(Culling method, const Frame& frame, std::span<const CullingStep> steps,
                        std::size_t in_pvs);

    Culling method{};
    std::size_t tested = 0;
    std::vector<Entry> entries{};
};

Ink ink_of(CullingStep::Kind kind);

}  // namespace malecon
