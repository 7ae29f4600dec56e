// Volumes in an octree (§1.4.2), and in the BSP tree of the city's walls (§1.4.1), after Sudarsky
// and Gotsman, "Dynamic Scene Occlusion Culling".
#include <malecon/culling/bsp.hpp>
#include <malecon/culling/octree.hpp>

#include <functional>

#include "sight/underground.hpp"
#include "volume_home.hpp"

namespace malecon {
namespace {

using Test = std::function<bool(const Rect&)>;

/// Searches only for the patches that have just come to be watched, as the grid does.
class TreeHome : public VolumeHome {
public:
    explicit TreeHome(const Grid& grid) : grid_(grid), fresh_(grid) {}

    void find_revealed(const PatchSet& visible, const PatchSet& before,
                       std::vector<CarId>& cars) final {
        Rect around;
        fresh_.clear();
        for (const Cell cell : visible.cells())
            if (const PatchMask fresh = visible.at(cell) & ~before.at(cell); fresh != 0) {
                fresh_.add(cell, fresh);
                around.add(grid_.rect_of(cell));
            }
        search(
            [&](const Rect& rect) {
                return around.overlaps(rect) && fresh_.touches(PatchRect::covering(grid_, rect));
            },
            cars);
    }

    void find_in(PatchRect area, std::vector<CarId>& cars) const final {
        const Rect wanted = area.rect_in(grid_);
        search([&](const Rect& rect) { return wanted.overlaps(rect); }, cars);
    }

protected:
    Rect rect_of(const Volume& volume) const { return volume.patches.rect_in(grid_); }

private:
    /// Appends the cars whose volumes pass a test that all around them pass too.
    virtual void search(const Test& is_wanted, std::vector<CarId>& cars) const = 0;

    Grid grid_;
    PatchSet fresh_;
};

class OctreeHome final : public TreeHome {
public:
    explicit OctreeHome(const Grid& grid)
        : TreeHome(grid), tree_({grid.bounds()}, grid.cell_size) {}

    void make_room(std::size_t /*id_limit*/) override {}
    void file(CarId car, const Volume& volume, Tick /*now*/) override {
        tree_.place(static_cast<Octree::Item>(car), {rect_of(volume), 0, traffic_height});
    }

private:
    void search(const Test& is_wanted, std::vector<CarId>& cars) const override {
        tree_.search(
            [&](const Box& node) {
                return is_wanted(node.ground) ? Overlap::crossing : Overlap::outside;
            },
            [&](Octree::Item item, const Box& box, Overlap /*overlap*/) {
                if (is_wanted(box.ground)) cars.push_back(CarId{item});
            });
    }

    Octree tree_;
};

/// A volume stays at the first node whose plane cuts it.
class BspHome final : public TreeHome {
public:
    BspHome(const Grid& grid, const Occluders& occluders)
        : TreeHome(grid),
          tree_(walls_of(occluders.prisms, occluders.floor)),
          nodes_(tree_.nodes().size()) {}

    void make_room(std::size_t id_limit) override {
        places_.resize(std::max(id_limit, places_.size()));
    }

    void file(CarId car, const Volume& volume, Tick /*now*/) override {
        Place& place = places_[index_of(car)];
        if (place.node != BspTree::none) {
            std::vector<Lodger>& lodgers = nodes_[place.node].lodgers;
            places_[index_of(lodgers.back().car)].index = place.index;
            lodgers[place.index] = lodgers.back();
            lodgers.pop_back();
        }
        const Rect rect = rect_of(volume);
        for (BspTree::Link link = 0; link != BspTree::none;) {
            place.node = link;
            nodes_[link].bounds.add(rect);
            const BspTree::Node& node = tree_.nodes()[link];
            const float distance = node.plane.distance_to({rect.centre(), 0});
            if (std::abs(distance) <=
                glm::dot(glm::abs(glm::vec2(node.plane.normal)), rect.size() / 2.0f))
                break;
            link = node.sides[distance > 0 ? 0 : 1];
        }
        place.index = static_cast<std::uint32_t>(nodes_[place.node].lodgers.size());
        nodes_[place.node].lodgers.push_back({rect, car});
    }

private:
    struct Lodger {
        Rect rect;
        CarId car;
    };
    struct Node {
        Rect bounds;  // of all that has ever been filed in or below it
        std::vector<Lodger> lodgers;
    };
    struct Place {
        BspTree::Link node = BspTree::none;
        std::uint32_t index = 0;
    };

    void search(const Test& is_wanted, std::vector<CarId>& cars) const override {
        const auto enter = [&](BspTree::Link link) {
            if (nodes_[link].bounds.empty() || !is_wanted(nodes_[link].bounds)) return false;
            for (const Lodger& lodger : nodes_[link].lodgers)
                if (is_wanted(lodger.rect)) cars.push_back(lodger.car);
            return true;
        };
        tree_.walk({}, BspTree::Order::near_to_far, enter, [](const BspPolygon&) {});
    }

    BspTree tree_;
    std::vector<Node> nodes_;
    std::vector<Place> places_;  // by car
};

}  // namespace

std::unique_ptr<VolumeHome> make_home(TbvHome home, const City& city) {
    if (home == TbvHome::octree) return std::make_unique<OctreeHome>(city.grid);
    if (home == TbvHome::bsp) return std::make_unique<BspHome>(city.grid, occluders_of(city));
    return grid_home();
}

}  // namespace malecon
