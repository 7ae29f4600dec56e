// What high quality adds to a finished picture, from its depths: ambient occlusion, reflections and
// glow. They show only what is in the picture, so nothing hidden can pop through them.
#pragma once

#include <optional>

#include "canvas.hpp"
#include "panes.hpp"

namespace malecon {

class Effects {
public:
    /// A screen, to which they apply.
    struct Shot {
        View view;
        Pane pane;
        float night;  // from 0 to 1
    };

    /// `scene` is multisampled, and its second picture is as surface.glsl writes it.
    const Canvas& apply(const Canvas& scene, std::span<const Shot> shots);

private:
    struct Sheets {
        explicit Sheets(glm::ivec2 size);

        Canvas resolved;
        Canvas occlusion;
        std::array<Canvas, 2> glow;
        Canvas finished;
    };

    std::optional<Sheets> sheets_;
    Program occlude_{"screen.vert", "occlusion.frag"};
    Program gather_glow_{"screen.vert", "glow.frag", "#define GATHER\n"};
    Program spread_glow_{"screen.vert", "glow.frag"};
    Program finish_{"screen.vert", "effects.frag"};
};

}  // namespace malecon
