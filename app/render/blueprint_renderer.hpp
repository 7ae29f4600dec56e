// Draws the X-ray view: buildings in flat tints, among diagrams.
#pragma once

#include "mesh_store.hpp"
#include "picture.hpp"
#include "sketch.hpp"

namespace malecon {

struct Blueprint {
    struct Tinted {
        std::uint32_t rgb;
        std::vector<ObjectId> objects;
    };

    View view;
    float floor;    // the height of the ground at the driver
    Sketch ground;  // buildings cover it
    Sketch marks;   // show faintly through buildings
    std::vector<Tinted> buildings{};
    std::vector<Tinted> hills{};  // under all else
};

class BlueprintRenderer {
public:
    BlueprintRenderer();

    void draw(const Blueprint& blueprint, const Viewport& viewport, MeshStore& meshes);

private:
    Program tinted_{"tinted.vert", "tinted.frag"};
    Program sketch_{"sketch.vert", "sketch.frag"};
    GlObject layout_ = GlObject::vertex_array();
    GlObject buffer_ = GlObject::buffer();
};

}  // namespace malecon
