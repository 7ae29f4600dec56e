// What a replay works out for itself when it simulates nothing: which static objects to draw.
#pragma once

#include "session/tick_record.hpp"
#include "sight/sight.hpp"
#include "sight/static_culling.hpp"
#include "sim/survey.hpp"

namespace malecon {

class ReplayScenery {
public:
    /// `city` must outlive it.
    ReplayScenery(const City& city, PvsMethod method, float range);

    /// Gives them to the record's frame.
    void add_objects(TickRecord& record);

    /// These are as a Simulation has them, for the last record. It knows of no sleeping car.
    Survey survey(const TickRecord& record, const Rect& area);
    std::vector<CullingStep> culling_steps();
    std::optional<float> buildings_hidden_from(const View& view) {
        return occlusion_.buildings_hidden_from(view);
    }

private:
    const City& city_;
    PvsMethod method_;
    Occlusion occlusion_;
    StaticCuller culler_;
    Sight sight_;
    Tick tick_ = 0;
    std::vector<View> views_before_;
    std::vector<View> views_;
};

}  // namespace malecon
