#include "conflicts.hpp"

namespace malecon {
namespace {

constexpr std::size_t first_berth_bytes = 8 << 20;  // for some 100 square kilometres

}  // namespace

Conflicts::Conflicts(const RoadNetwork& network)
    : survey_(network.survey()), store_(first_berth_bytes), layouts_(network.lanes().size()) {}

void Conflicts::take_up(LaneSurvey::Tile tile) {
    ++tiles_laid_out_;
    std::pmr::polymorphic_allocator<> store(&store_);
    for (auto [lane, layout] : tile) {
        const std::span berths(store.allocate_object<Berth>(layout.berths.size()),
                               layout.berths.size());
        std::ranges::uninitialized_copy(layout.berths, berths);
        layout.berths = berths;
        layouts_[index_of(lane)] = store.new_object<LaneLayout>(layout);
    }
}

}  // namespace malecon
