// Boats or aeroplanes on a trajectory graph of their own (§1.2.1), under the same TBV code as cars.
//
// The PVS speaks only for what is no taller than a bus, and a mast or a wing shows above the roofs.
// So only the frustum hides them.
#pragma once

#include <malecon/engine/frame.hpp>

#include "sim/tbv/tbv.hpp"
#include "survey.hpp"

namespace malecon {

class CraftTraffic {
public:
    /// `settings` must outlive it.
    CraftTraffic(const CraftRoutes& routes, const Settings& settings, std::uint64_t seed);

    /// Appends those that `views` may show.
    void tick(std::span<const View> views, std::vector<Craft>& drawn);
    void describe(std::vector<Survey::Car>& craft) const;

private:
    void launch();
    bool may_be_seen(CarId id) const {
        return sight_.may_see(Rect::around(fleet_->pose_of(id).position, craft_radius));
    }

    CraftKind kind_;
    std::uint32_t count_;
    const Settings& settings_;
    Random random_;
    RoadNetwork network_;
    Grid grid_;
    std::unique_ptr<Fleet> fleet_;
    Sight sight_;
    Watch watch_;
    Tbv tbv_;
};

}  // namespace malecon
