// An octree of boxes that may move (§1.1.1.3, §1.4.2).
//
// It is loose, as in Ulrich, "Loose Octrees": a node takes the boxes that are no larger than its
// cube and have their middles in it. Otherwise all that stands on a dividing plane would stay at
// the top.
#pragma once

#include <malecon/culling/view.hpp>

namespace malecon {

class Octree {
public:
    /// Small numbers, which the caller chooses.
    using Item = std::uint32_t;

    /// Boxes outside `space` stay at the root. No cube is under `finest` metres across.
    Octree(const Box& space, float finest);

    /// Adds an item, or moves it: up only to the lowest common ancestor of its old node and its
    /// new.
    void place(Item item, const Box& box);
    void remove(Item item);
    /// The nodes that placing has stepped through, in all.
    std::size_t steps() const { return steps_; }
    std::size_t bytes() const;

    /// Calls `visit(item, box, overlap)` for the items of each node that `classify(box)` does not
    /// find outside. Below a node that is inside, nothing is classed. `visit` must not change the
    /// tree.
    template <class Classify, class Visit>
    void search(Classify classify, Visit visit) const {
        search(0, Overlap::crossing, classify, visit);
    }

private:
    using Link = std::uint32_t;
    static constexpr Link none = ~Link{0};

    struct Node {
        glm::vec3 middle{};
        float half = 0;  // of its cube's side
        Link parent = none;
        std::array<Link, 8> children{none, none, none, none, none, none, none, none};
        Item first = none;

        Box loose_box() const {
            return {Rect::around(middle, 2 * half), middle.z - 2 * half, middle.z + 2 * half};
        }
        bool takes(const Box& box) const;
        int octant_of(glm::vec3 point) const;
    };
    struct Entry {
        Box box;
        Link node = none;
        Item previous = none;
        Item next = none;
    };

    template <class Classify, class Visit>
    void search(Link link, Overlap overlap, Classify& classify, Visit& visit) const {
        const Node& node = nodes_[link];
        for (Item item = node.first; item != none; item = entries_[item].next)
            visit(item, entries_[item].box, overlap);
        for (const Link child : node.children) {
            if (child == none) continue;
            const Overlap below =
                overlap == Overlap::inside ? overlap : classify(nodes_[child].loose_box());
            if (below != Overlap::outside) search(child, below, classify, visit);
        }
    }
    Link descend(Link link, const Box& box);
    void unlink(Item item);
    void prune(Link link);

    float finest_;
    std::vector<Node> nodes_;  // the root first
    std::vector<Link> spare_;
    std::vector<Entry> entries_;
    std::size_t steps_ = 0;
};

}  // namespace malecon
