// How people keep clear of each other, of posts and of the player's car.
#pragma once

#include <glm/common.hpp>

#include "walker.hpp"

namespace malecon {

/// Finds those who are out of doors by place.
class Neighbourhood {
public:
    static constexpr float reach = 2.2f;  // metres

    void index(std::span<const Walker> walkers);
    /// Calls `visit(slot)` for each within `reach` of `place`, and perhaps some others.
    template <class Visit>
    void for_each_near(glm::vec2 place, Visit visit) const {
        const glm::ivec2 first = cell_at(place - reach);
        for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
            for (std::uint32_t slot = firsts_[bucket_of(first + step)]; slot != none;
                 slot = nexts_[slot])
                visit(slot);
    }

private:
    static constexpr std::uint32_t none = ~0U;
    static glm::ivec2 cell_at(glm::vec2 place) { return glm::floor(place / (2 * reach)); }
    /// No two of four neighbouring cells share one.
    std::size_t bucket_of(glm::ivec2 cell) const {
        return (static_cast<std::size_t>(cell.x) + static_cast<std::size_t>(cell.y) * 1'000'003) &
               (firsts_.size() - 1);
    }

    std::vector<std::uint32_t> firsts_;
    std::vector<std::uint32_t> nexts_;
};

/// Chooses the side of the path that has most room, and slows down for whoever is still ahead.
void look_ahead(Walker& walker, std::span<const Walker> all, const Neighbourhood& neighbourhood,
                std::span<const Post> posts, Tick now);
/// Moves a body by `most` metres at most off any that it touches, and keeps it near its anchor.
void jostle(Walker& walker, std::span<const Walker> all, const Neighbourhood& neighbourhood,
            float most);
/// Whether its next step would take it into the car.
bool is_barred_by(const Car& player, const Walker& walker, Look look);

}  // namespace malecon
