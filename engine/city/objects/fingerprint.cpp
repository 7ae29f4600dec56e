#include "fingerprint.hpp"

#include "base/bytes.hpp"

namespace malecon {
namespace {

void write_upright(Writer& out, std::span<const glm::vec2> outline, float height) {
    for (const glm::vec2 point : outline) {
        out(point.x);
        out(point.y);
    }
    out(height);
}

}  // namespace

std::uint64_t fingerprint_of(const PvsScene& scene, std::uint32_t baker) {
    Writer out;
    out(baker);
    write_upright(out, scene.grid().rect_of({0, 0}).corners(), scene.vehicle_height());
    write_upright(out, scene.eye_grid().rect_of({0, 0}).corners(), pvs_highest_eye);
    for (const Prism& prism : scene.blocks().prisms())
        for (const Ring& ring : prism.footprint.rings) write_upright(out, ring, prism.height);
    for (const PvsTarget& target : scene.targets()) {
        write_upright(out, target.corners, target.top);
        out(target.object);
    }
    for (const Box& deck : scene.relief().raised)
        write_upright(out, deck.ground.corners(), deck.top);
    for (const Relief::Sunken& piece : scene.relief().sunken)
        write_upright(out, piece.ground.corners(), piece.is_open ? 1 : 0);
    if (const Ground& ground = scene.ground(); !ground.is_flat()) {
        for (const Relief::Sunken& piece : scene.relief().sunken) out(piece.floor);
        Ground::cells_in(scene.grid().bounds()).for_each([&](Cell cell) {
            if (!ground.is_worked(cell)) return out(ground.at(Ground::rect_of(cell).min));
            for (const float height : ground.heights_of(cell)) out(height);
        });
    }
    return checksum_of(out.bytes);
}

}  // namespace malecon
