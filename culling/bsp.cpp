// Occlusion culling with no baking, after Naylor, "Partitioning Tree Image Representation and
// Generation from 3D Geometric Models": walk the tree from near to far, keep what is covered so
// far, and stop at a subtree that is.
//
// The occluders are upright, so what they cover is all below a skyline. They lie so far within
// what is drawn that they cover no less from any blended eye.
#include <malecon/culling/bsp.hpp>
#include <malecon/culling/culler.hpp>

#include "bearings.hpp"

namespace malecon {
namespace {

/// For each bearing, the steepest sight line that is blocked.
class Skyline {
public:
    Skyline() {
        constexpr std::size_t plenty = 4096;
        steps_.reserve(plenty);
    }

    void clear() { steps_.assign(1, {Arc().from, 0}); }

    bool covers(const Arc& arc, float slope) const {
        for (std::size_t i = step_at(arc.from); i < steps_.size() && steps_[i].from <= arc.to; ++i)
            if (steps_[i].slope <= slope) return false;
        return true;
    }

    void raise(const Arc& arc, float slope) {
        const std::size_t first = start_step(arc.from);
        const std::size_t last = start_step(arc.to);
        for (std::size_t i = first; i < last; ++i)
            steps_[i].slope = std::max(steps_[i].slope, slope);
        const auto end = steps_.begin() + static_cast<std::ptrdiff_t>(last + 1);
        steps_.erase(std::unique(steps_.begin() + static_cast<std::ptrdiff_t>(first), end,
                                 [](const Step& a, const Step& b) { return a.slope == b.slope; }),
                     end);
    }

private:
    struct Step {
        float from;
        float slope;
    };

    std::size_t step_at(float bearing) const {
        return std::ranges::upper_bound(steps_, bearing, {}, &Step::from) - steps_.begin() - 1;
    }
    std::size_t start_step(float bearing) {
        const std::size_t i = step_at(bearing);
        if (steps_[i].from == bearing) return i;
        steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(i + 1),
                      {bearing, steps_[i].slope});
        return i + 1;
    }

    std::vector<Step> steps_;
};

Box box_around(const BspPolygon& polygon) {
    Box box;
    for (const BspVertex& vertex : polygon)
        box.add({Rect::around(vertex.position, 0), vertex.position.z, vertex.position.z});
    return box;
}

class BspCuller final : public Culler {
public:
    BspCuller(std::span<const Box> boxes, std::span<const Prism> occluders, float floor)
        : boxes_(boxes),
          floor_(floor),
          tree_(walls_of(occluders, floor)),
          subtrees_(tree_.nodes().size()),
          found_in_(boxes.size()) {
        gather_boxes();
        std::vector<bool> is_small(subtrees_.size());
        for (std::size_t i = 0; i < subtrees_.size(); ++i)
            is_small[i] = glm::length(subtrees_[i].box.ground.size()) < smallest_subtree;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            BspPolygon ground;
            for (const glm::vec2 corner : boxes[i].ground.corners())
                ground.push_back({{corner, 0}});
            if (boxes[i].bottom < floor || glm::length(boxes[i].ground.size()) > largest_object)
                aloof_.push_back(ObjectId{i});
            else
                push_down(ObjectId{i}, ground, 0, is_small);
        }
        gather_boxes();
    }

    void cull(const View& view, Selection& selection) override {
        const Frustum frustum(view);
        const Bearings bearings(view);
        ++walks_;
        skyline_.clear();
        const auto is_covered = [&](const Box& box) {
            const float distance = box.ground.distance_to(view.eye);
            return distance > 0 && skyline_.covers(bearings.of(box.ground),
                                                   std::max(box.top - view.eye.z, 0.0f) / distance);
        };
        const auto enter = [&](BspTree::Link link) {
            const auto& [box, objects] = subtrees_[link];
            ++selection.tested;
            if (box.ground.empty() || !frustum.may_see(box)) return false;
            if (is_covered(box)) {
                selection.note(box, CullingStep::Kind::covered);
                return false;
            }
            for (const ObjectId object : objects) {
                const auto index = static_cast<std::size_t>(object);
                if (found_in_[index] == walks_) continue;
                ++selection.tested;
                if (!frustum.may_see(boxes_[index]) || is_covered(boxes_[index])) continue;
                found_in_[index] = walks_;
                selection.objects.push_back(object);
            }
            return true;
        };
        tree_.walk(view.eye, BspTree::Order::near_to_far, enter, [&](const BspPolygon& wall) {
            if (view.eye.z - blend_step >= floor_) cover(wall, view.eye, bearings, selection);
        });
        for (const ObjectId object : aloof_)
            selection.test(object, boxes_[static_cast<std::size_t>(object)], frustum);
    }

    std::size_t bytes() const override {
        std::size_t total = tree_.bytes() + bytes_in(subtrees_, found_in_);
        for (const Subtree& subtree : subtrees_) total += bytes_in(subtree.objects);
        return total;
    }

private:
    static constexpr float smallest_subtree = 40;  // metres across, into which objects go down
    static constexpr float largest_object = 1000;

    struct Subtree {
        Box box;  // around its walls, and its parts of objects
        std::vector<ObjectId> objects;
    };

    void gather_boxes() {
        for (std::size_t i = subtrees_.size(); i-- > 0;) {
            for (const BspPolygon& wall : tree_.polygons_of(tree_.nodes()[i]))
                subtrees_[i].box.add(box_around(wall));
            for (const BspTree::Link side : tree_.nodes()[i].sides)
                if (side != BspTree::none) subtrees_[i].box.add(subtrees_[side].box);
        }
    }

    /// Lists an object wherever a part of its ground goes no farther.
    void push_down(ObjectId object, const BspPolygon& ground, BspTree::Link link,
                   const std::vector<bool>& is_small) {
        const BspTree::Node& node = tree_.nodes()[link];
        const Box& whole = boxes_[static_cast<std::size_t>(object)];
        const std::array<BspPolygon, 2> parts = split(ground, node.plane);
        for (const int i : {0, 1}) {
            if (parts[i].empty()) continue;
            if (node.sides[i] != BspTree::none && !is_small[link]) {
                push_down(object, parts[i], node.sides[i], is_small);
                continue;
            }
            Subtree& subtree = subtrees_[link];
            subtree.box.add({box_around(parts[i]).ground, whole.bottom, whole.top});
            if (subtree.objects.empty() || subtree.objects.back() != object)
                subtree.objects.push_back(object);
        }
    }

    /// A wall's top slopes away, so it goes in by stretches, each as low as its farther end.
    void cover(const BspPolygon& wall, glm::vec3 eye, const Bearings& bearings,
               Selection& selection) {
        constexpr int most_stretches = 8;
        glm::vec2 right = wall.front().position;
        glm::vec2 left = right;
        for (const BspVertex& vertex : wall) {
            const glm::vec2 point = vertex.position;
            if (cross(right - glm::vec2(eye), point - glm::vec2(eye)) < 0) right = point;
            if (cross(left - glm::vec2(eye), point - glm::vec2(eye)) > 0) left = point;
        }
        const float top = box_around(wall).top;
        const float rise = top - blend_step - eye.z;
        if (rise <= 0 || bearings.of(right) >= bearings.of(left)) return;
        if (selection.steps != nullptr)
            selection.steps->push_back(
                {CullingStep::Kind::occluder, {right, left, left, right}, floor_, top});

        const auto distance_of = [&](glm::vec2 point) {
            return glm::distance(point, glm::vec2(eye));
        };
        const float nearest = std::max(distance_of(nearest_on_segment(right, left, eye)), 1.0f);
        const int stretches = std::min(
            1 + static_cast<int>(4 * glm::distance(right, left) / nearest), most_stretches);
        glm::vec2 from = right;
        for (int i = 1; i <= stretches; ++i) {
            const glm::vec2 to =
                i == stretches
                    ? left
                    : glm::mix(right, left, static_cast<float>(i) / static_cast<float>(stretches));
            if (const Arc arc{bearings.of(from), bearings.of(to)};
                !arc.empty() && arc.to - arc.from < 2)
                skyline_.raise(arc, rise / std::max(distance_of(from), distance_of(to)));
            from = to;
        }
    }

    std::span<const Box> boxes_;
    float floor_;
    BspTree tree_;
    std::vector<Subtree> subtrees_;  // by node
    std::vector<ObjectId> aloof_;    // too low or too large for the tree
    Skyline skyline_;
    std::uint32_t walks_ = 0;
    std::vector<std::uint32_t> found_in_;  // for each object, the last walk that kept it
};

}  // namespace

std::unique_ptr<Culler> bsp_culler(std::span<const Box> boxes, std::span<const Prism> occluders,
                                   float floor) {
    return std::make_unique<BspCuller>(boxes, occluders, floor);
}

}  // namespace malecon
