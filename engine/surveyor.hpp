#pragma once

#include <malecon/engine/survey.hpp>

#include "occlusion.hpp"
#include "relocation.hpp"
#include "tbv.hpp"

namespace malecon {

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

    Survey survey(const Rect& area) const;

private:
    void add_visibility(Survey& survey) const;
    Survey::Car describe(CarId id) const;
};

}  // namespace malecon
