#pragma once

#include "sight/occlusion.hpp"
#include "sim/relocation/relocation.hpp"
#include "sim/tbv/tbv.hpp"
#include "survey.hpp"

namespace malecon {

/// Fills in what a survey says of the views and the PVS.
void add_visibility(Survey& survey, const City& city, const Occlusion& occlusion,
                    const Sight& sight);

/// Reads the parts of a simulation between two ticks, and changes none.
struct Surveyor {
    const City& city;
    const Settings& settings;
    const Fleet& fleet;
    const Occlusion& occlusion;
    const Sight& sight;
    const Watch& watch;
    const Tbv& tbv;
    const Relocator& relocator;
    const Sightings& sightings;

    Survey survey(const Rect& area) const;
    /// Of the fleet alone.
    std::vector<Survey::Car> members_in(const Rect& area) const;

private:
    Survey::Car describe(CarId id) const;
};

}  // namespace malecon
