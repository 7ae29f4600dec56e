#include <malecon/culling/culler.hpp>
#include <malecon/culling/octree.hpp>

#include <algorithm>
#include <utility>

namespace malecon {
namespace {

glm::vec3 middle_of(const Box& box) { return (box.min() + box.max()) / 2.0f; }
float largest_of(glm::vec3 sizes) { return std::max({sizes.x, sizes.y, sizes.z}); }

class OctreeCuller final : public Culler {
public:
    explicit OctreeCuller(std::span<const Box> boxes) : tree_(space_of(boxes), finest) {
        for (std::uint32_t i = 0; i < boxes.size(); ++i) tree_.place(i, boxes[i]);
    }

    void cull(const View& view, Selection& selection) override {
        const Frustum frustum(view);
        tree_.search(
            [&](const Box& node) {
                const Box cube{node.ground.grown(-node.ground.size().x / 4), node.bottom, node.top};
                return selection.note(cube, frustum.classify(node));
            },
            [&](Octree::Item item, const Box& box, Overlap overlap) {
                if (overlap == Overlap::inside)
                    selection.objects.push_back(ObjectId{item});
                else
                    selection.test(ObjectId{item}, box, frustum);
            });
    }
    std::size_t bytes() const override { return tree_.bytes(); }

private:
    static constexpr float finest = 48;  // metres

    static Box space_of(std::span<const Box> boxes) {
        Box space{Rect::around({}, 0)};
        for (const Box& box : boxes)
            space.add({Rect::around(box.ground.centre(), 0), box.bottom, box.top});
        return space;
    }

    Octree tree_;
};

}  // namespace

bool Octree::Node::takes(const Box& box) const {
    return largest_of(glm::abs(middle_of(box) - middle)) <= half &&
           largest_of(box.max() - box.min()) <= 2 * half;
}

int Octree::Node::octant_of(glm::vec3 point) const {
    return (point.x > middle.x ? 1 : 0) + (point.y > middle.y ? 2 : 0) +
           (point.z > middle.z ? 4 : 0);
}

Octree::Octree(const Box& space, float finest) : finest_(finest) {
    const float half = std::max(largest_of(space.max() - space.min()), finest) / 2;
    nodes_.push_back({.middle = space.min() + half, .half = half});
}

void Octree::place(Item item, const Box& box) {
    if (item >= entries_.size()) entries_.resize(item + 1);
    const Link old = entries_[item].node;
    Link ancestor = old == none ? 0 : old;
    for (; ancestor != 0 && !nodes_[ancestor].takes(box); ++steps_)
        ancestor = nodes_[ancestor].parent;
    const Link link = descend(ancestor, box);
    entries_[item].box = box;
    if (link == old) return;

    if (old != none) unlink(item);
    entries_[item] = {box, link, none, std::exchange(nodes_[link].first, item)};
    if (entries_[item].next != none) entries_[entries_[item].next].previous = item;
    if (old != none) prune(old);
}

void Octree::remove(Item item) {
    if (item >= entries_.size() || entries_[item].node == none) return;
    unlink(item);
    prune(std::exchange(entries_[item].node, none));
}

std::size_t Octree::bytes() const { return bytes_in(nodes_, entries_); }

Octree::Link Octree::descend(Link link, const Box& box) {
    for (; nodes_[link].half >= finest_; ++steps_) {
        const int octant = nodes_[link].octant_of(middle_of(box));
        const float half = nodes_[link].half / 2;
        const glm::vec3 way = glm::vec3(octant & 1, octant >> 1 & 1, octant >> 2) * 2.0f - 1.0f;
        const Node child{.middle = nodes_[link].middle + way * half, .half = half, .parent = link};
        if (!child.takes(box)) break;
        if (nodes_[link].children[octant] == none) {
            if (spare_.empty()) {
                spare_.push_back(static_cast<Link>(nodes_.size()));
                nodes_.emplace_back();
            }
            nodes_[link].children[octant] = spare_.back();
            nodes_[spare_.back()] = child;
            spare_.pop_back();
        }
        link = nodes_[link].children[octant];
    }
    return link;
}

void Octree::unlink(Item item) {
    const Entry& entry = entries_[item];
    (entry.previous == none ? nodes_[entry.node].first : entries_[entry.previous].next) =
        entry.next;
    if (entry.next != none) entries_[entry.next].previous = entry.previous;
}

void Octree::prune(Link link) {
    for (; link != 0 && nodes_[link].first == none &&
           std::ranges::count(nodes_[link].children, none) == 8;
         link = nodes_[link].parent) {
        *std::ranges::find(nodes_[nodes_[link].parent].children, link) = none;
        spare_.push_back(link);
    }
}

std::unique_ptr<Culler> octree_culler(std::span<const Box> boxes) {
    return std::make_unique<OctreeCuller>(boxes);
}

}  // namespace malecon
