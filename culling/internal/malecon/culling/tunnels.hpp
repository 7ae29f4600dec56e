// Culling underground, after Li and Bai, "A Real-Time Rendering Method for Underground Mine
// Scenes": each tunnel is a region with its objects and its neighbours, and an octree finds the
// eye's.
//
// The paper draws that region and its neighbours, which cuts a straight run short. Here sight goes
// on through every opening that is in view, narrowing as it goes.
#pragma once

#include <malecon/culling/culler.hpp>
#include <malecon/culling/octree.hpp>

#include <optional>

namespace malecon {

enum class RegionId : std::uint32_t {};

/// All may be added to at any time. Walls must be whole wherever no opening or mouth is given.
class Tunnels final : public Culler {
public:
    /// A piece of a tunnel's hollow.
    struct Room {
        std::array<glm::vec2, 4> corners;  // convex and anticlockwise
        float floor;
        float ceiling;
    };

    /// With no regions yet, and all of `boxes` outside. Regions within `space` are found fastest.
    Tunnels(std::span<const Box> boxes, const Box& space);
    ~Tunnels() override;

    RegionId add_region(std::vector<Room> rooms);
    /// A new object, whose id follows those of the others.
    ObjectId add_object(const Box& box);
    /// Says that an object can be seen from within a region.
    void put(ObjectId object, RegionId region);
    /// One can see from `from` into `to` through `opening`; if there is no `to`, to anything at
    /// all.
    void open(RegionId from, const Box& opening, std::optional<RegionId> to);

    /// Tries the last answer first.
    std::optional<RegionId> region_at(glm::vec3 point);
    /// How often that was not enough.
    std::size_t searches() const { return searches_; }

    /// For an eye in no region, this is frustum culling.
    void cull(const View& view, Selection& selection) override;
    std::size_t bytes() const override;

private:
    struct Region;
    class Look;

    std::vector<Box> boxes_;
    std::vector<Region> regions_;
    Octree index_;
    std::optional<RegionId> last_;
    std::size_t searches_ = 0;
    std::vector<RegionId> reached_;
    std::uint32_t looks_ = 0;
    std::vector<std::uint32_t> found_in_;  // for each object, the last look that kept it
};

}  // namespace malecon
