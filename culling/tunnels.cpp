#include <malecon/culling/tunnels.hpp>

#include "bearings.hpp"

namespace malecon {
namespace {

constexpr float finest_node = 64;  // metres

bool holds(const Tunnels::Room& room, glm::vec3 point) {
    bool is_inside = point.z > room.floor && point.z < room.ceiling;
    if (is_inside)
        for_each_edge(room.corners, [&](glm::vec2 from, glm::vec2 to) {
            is_inside = is_inside && cross(to - from, glm::vec2(point) - from) >= 0;
        });
    return is_inside;
}

bool holds(const Box& box, glm::vec3 point) {
    return box.ground.contains(point) && point.z >= box.bottom && point.z <= box.top;
}

}  // namespace

struct Tunnels::Region {
    struct Opening {
        Box box;
        std::optional<RegionId> to;
    };

    std::vector<Room> rooms;
    Box box{};
    std::vector<ObjectId> objects{};
    std::vector<Opening> openings{};
    Arc window = no_arc;  // through which the present look has reached it

    bool contains(glm::vec3 point) const {
        return holds(box, point) &&
               std::ranges::any_of(rooms, [&](const Room& room) { return holds(room, point); });
    }
};

/// One view's way through the tunnels.
class Tunnels::Look {
public:
    Look(Tunnels& tunnels, const View& view, Selection& selection)
        : tunnels_(tunnels), frustum_(view), bearings_(view), selection_(selection) {}

    void from(std::optional<RegionId> start) {
        ++tunnels_.looks_;
        tunnels_.reached_.clear();
        enter(start, Arc());
        for (const RegionId id : tunnels_.reached_) {
            Region& region = tunnels_.regions_[static_cast<std::size_t>(id)];
            selection_.note(region.box,
                            id == start ? CullingStep::Kind::inside : CullingStep::Kind::crossing);
            for (const ObjectId object : region.objects) test(object, region.window);
            region.window = no_arc;
        }
        for (std::uint32_t i = 0; !outside_.empty() && i < tunnels_.boxes_.size(); ++i)
            test(ObjectId{i}, outside_);
    }

private:
    /// It ends, because it goes on only while some window grows.
    void enter(std::optional<RegionId> id, const Arc& window) {
        if (!id) {
            outside_ = outside_ | window;
            return;
        }
        Region& region = tunnels_.regions_[static_cast<std::size_t>(*id)];
        if (region.window.holds(window)) return;
        if (region.window.empty()) tunnels_.reached_.push_back(*id);
        region.window = region.window | window;
        for (const auto& [box, to] : region.openings) {
            ++selection_.tested;
            if (!frustum_.may_see(box)) continue;
            const Arc through = region.window & bearings_.of(box.ground);
            if (through.empty()) continue;
            selection_.note(box, CullingStep::Kind::opening);
            enter(to, through);
        }
    }

    void test(ObjectId object, const Arc& window) {
        const auto index = static_cast<std::size_t>(object);
        const Box& box = tunnels_.boxes_[index];
        ++selection_.tested;
        if (!frustum_.may_see(box) || tunnels_.found_in_[index] == tunnels_.looks_ ||
            (window & bearings_.of(box.ground)).empty())
            return;
        tunnels_.found_in_[index] = tunnels_.looks_;
        selection_.objects.push_back(object);
    }

    Tunnels& tunnels_;
    Frustum frustum_;
    Bearings bearings_;
    Selection& selection_;
    Arc outside_ = no_arc;
};

Tunnels::Tunnels(std::span<const Box> boxes, const Box& space)
    : boxes_(boxes.begin(), boxes.end()), index_(space, finest_node), found_in_(boxes.size()) {}

Tunnels::~Tunnels() = default;

RegionId Tunnels::add_region(std::vector<Room> rooms) {
    const auto id = static_cast<std::uint32_t>(regions_.size());
    Region& region = regions_.emplace_back(Region{std::move(rooms)});
    for (const Room& room : region.rooms)
        region.box.add({bounds_of(room.corners), room.floor, room.ceiling});
    index_.place(id, region.box);
    reached_.reserve(regions_.capacity());
    return RegionId{id};
}

ObjectId Tunnels::add_object(const Box& box) {
    boxes_.push_back(box);
    found_in_.push_back(0);
    return static_cast<ObjectId>(boxes_.size() - 1);
}

void Tunnels::put(ObjectId object, RegionId region) {
    regions_[static_cast<std::size_t>(region)].objects.push_back(object);
}

void Tunnels::open(RegionId from, const Box& opening, std::optional<RegionId> to) {
    // A line from a blended eye strays this far from one from the eye itself.
    regions_[static_cast<std::size_t>(from)].openings.push_back(
        {{opening.ground.grown(blend_step), opening.bottom, opening.top}, to});
}

std::optional<RegionId> Tunnels::region_at(glm::vec3 point) {
    if (last_ && regions_[static_cast<std::size_t>(*last_)].contains(point)) return last_;
    ++searches_;
    last_.reset();
    index_.search(
        [&](const Box& node) { return holds(node, point) ? Overlap::crossing : Overlap::outside; },
        [&](Octree::Item item, const Box& /*box*/, Overlap /*overlap*/) {
            if (!last_ && regions_[item].contains(point)) last_ = RegionId{item};
        });
    return last_;
}

void Tunnels::cull(const View& view, Selection& selection) {
    Look(*this, view, selection).from(region_at(view.eye));
}

std::size_t Tunnels::bytes() const {
    std::size_t total = bytes_in(boxes_, regions_, found_in_) + index_.bytes();
    for (const Region& region : regions_)
        total += bytes_in(region.rooms, region.objects, region.openings);
    return total;
}

}  // namespace malecon
