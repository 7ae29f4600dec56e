// The cars that were sent to meet the camera and have yet to be seen. Each is left alone while it
// may still do so, and is free for another errand as soon as it cannot.
#pragma once

#include "relocation_points.hpp"
#include "sim/sightings.hpp"

namespace malecon {

class Errands {
public:
    explicit Errands(Sightings& sightings) : sightings_(sightings) {
        constexpr std::size_t plenty = 1024;
        errands_.reserve(plenty);
    }

    std::size_t size() const { return errands_.size(); }
    std::ptrdiff_t count_leaders() const {
        return std::ranges::count(errands_, true, &Errand::leads);
    }
    void add(CarId car, const RelocationPoint& point, Tick now) {
        errands_.push_back({car, point.junction, point.leads, now, now});
    }
    /// Frees a car that is on one.
    void call_off(CarId car) {
        end_if([&](const Errand& errand) { return errand.car == car; });
    }
    /// After the camera's likely ways have been found anew.
    void review(const RelocationPoints& points, Tick now) {
        constexpr Tick shortest = to_ticks(4);
        constexpr Tick longest = to_ticks(30);
        end_if([&](const Errand& errand) {
            return now - errand.sent > (points.leads_past(errand.junction) ? longest : shortest);
        });
        for (Errand& errand : errands_) sightings_.note(errand.car, errand.noted = now);
    }

private:
    struct Errand {
        CarId car;
        JunctionId junction;
        bool leads;
        Tick sent;
        Tick noted;  // among the sightings, which a real one replaces
    };

    template <class Test>
    void end_if(Test is_over) {
        std::erase_if(errands_, [&](const Errand& errand) {
            if (sightings_.last(errand.car) != errand.noted) return true;
            if (!is_over(errand)) return false;
            sightings_.forget(errand.car);
            return true;
        });
    }

    Sightings& sightings_;
    std::vector<Errand> errands_;
};

}  // namespace malecon
