// Ways to decide which still objects to draw. Each leaves out only what no view blended toward the
// given one shows, so all give the same picture.
#pragma once

#include <malecon/culling/view.hpp>

#include <memory>

namespace malecon {

/// An object's place in the list of bounding boxes from which a culler is made.
enum class ObjectId : std::uint32_t {};

/// Something that a culler looked at on its way, for a view that explains it.
struct CullingStep {
    enum class Kind : std::uint8_t { outside, crossing, inside, covered, occluder, opening };

    Kind kind;
    std::array<glm::vec2, 4> corners;
    float bottom;
    float top;
};

struct Selection {
    std::vector<ObjectId> objects;              // each once for each view, in the order found
    std::size_t tested = 0;                     // objects, and nodes that stand for several
    std::vector<CullingStep>* steps = nullptr;  // filled if given

    /// Counts a test, and passes its result on.
    Overlap note(const Box& box, Overlap overlap) {
        ++tested;
        note(box, static_cast<CullingStep::Kind>(overlap));
        return overlap;
    }
    void note(const Box& box, CullingStep::Kind kind) const {
        if (steps != nullptr) steps->push_back({kind, box.ground.corners(), box.bottom, box.top});
    }
    /// Keeps an object unless it is outside.
    void test(ObjectId object, const Box& box, const Frustum& frustum) {
        ++tested;
        if (frustum.may_see(box)) objects.push_back(object);
    }
};

class Culler {
public:
    Culler() = default;
    Culler(const Culler&) = delete;
    Culler& operator=(const Culler&) = delete;
    virtual ~Culler() = default;

    /// Adds what `view` may show.
    virtual void cull(const View& view, Selection& selection) = 0;
    /// That it holds, beyond the boxes that it was made from.
    virtual std::size_t bytes() const = 0;
};

template <class... Lists>
std::size_t bytes_in(const Lists&... lists) {
    return (std::span(lists).size_bytes() + ...);
}

// `boxes` must outlive each of these.

/// Tests every object.
std::unique_ptr<Culler> frustum_culler(std::span<const Box> boxes);
/// Tests squares of the ground, and objects only where a square is partly in view. While
/// `least_size` is above 0, it also drops objects smaller than that share of the picture's height,
/// which does change the picture. `least_size` must outlive it too.
std::unique_ptr<Culler> grid_culler(std::span<const Box> boxes, const float& least_size);
std::unique_ptr<Culler> octree_culler(std::span<const Box> boxes);
/// Also leaves out what `occluders` cover. Solid must surround each for `blend_step` on every side,
/// and reach down to `floor`; nothing that reaches below that is ever taken as covered. An eye
/// within a solid gets a wrong answer.
std::unique_ptr<Culler> bsp_culler(std::span<const Box> boxes, std::span<const Prism> occluders,
                                   float floor);

}  // namespace malecon
