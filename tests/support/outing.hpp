#pragma once

#include <doctest/doctest.h>

#include "sim/drive_audit.hpp"
#include "sim/simulation.hpp"
#include "vehicle/tour.hpp"

namespace malecon {

inline void check_clean(const DriveAudit& audit) {
    CHECK(audit.tally().in_sight > 0);
    CHECK(audit.tally().wrongly_hidden == 0);
    CHECK(audit.tally().popped == 0);
}

/// A simulation on a tour, whose cars and people are under audit.
struct Outing {
    Outing(const City& city, const Settings& settings, TourKind kind, std::uint64_t seed)
        : simulation(city, settings, seed),
          tour(city, kind, seed),
          audit(city),
          people_audits{DriveAudit(city), DriveAudit(city)} {}

    const Frame& tick() { return tick({tour.next()}); }
    const Frame& tick(const std::vector<View>& views) {
        const Frame& frame = simulation.tick(views);
        audit.watch(simulation.fleet(), frame);
        for (std::size_t i = 0; const Fleet* kind : simulation.people())
            people_audits.at(i++).watch(*kind, frame);
        people_awake += frame.people_awake;
        relocations += frame.relocated;
        return frame;
    }
    Outing& go(float seconds) {
        for (Tick i = 0; i < to_ticks(seconds); ++i) tick();
        return *this;
    }
    void check_nothing_noticed() const { check_clean(audit); }
    /// Cyclists are few, so a short outing may meet none.
    void check_nobody_noticed() const {
        check_clean(people_audits[0]);
        CHECK(people_audits[1].tally().wrongly_hidden + people_audits[1].tally().popped == 0);
    }

    Simulation simulation;
    Tour tour;
    DriveAudit audit;
    std::array<DriveAudit, 2> people_audits;  // on foot, and on bicycles
    std::size_t relocations = 0;
    std::size_t people_awake = 0;
};

}  // namespace malecon
