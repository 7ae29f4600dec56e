// The cars, the walkers or the cyclists: one fleet, and the steps of §2.6 that keep it asleep and
// relocate it.
#pragma once

#include "population.hpp"
#include "sim/relocation/relocation.hpp"
#include "sim/tbv/tbv.hpp"

namespace malecon {

class RoadUsers {
public:
    /// What all kinds share. All of it must outlive them.
    struct Shared {
        const City& city;
        const Settings& settings;
        const Sight& sight;
        const Watch& watch;
        std::uint64_t seed;
    };

    /// `fleet` moves along `ways`. Once seen, its members keep awake for the share `memory` of the
    /// time that the settings give: 0 will do if a sleeper goes on just as it would have awake.
    RoadUsers(const Shared& shared, const Streets& ways, Fleet& fleet, const Pace& pace,
              float memory);
    RoadUsers(const RoadUsers&) = delete;
    RoadUsers& operator=(const RoadUsers&) = delete;
    ~RoadUsers() = default;

    /// Steps 1 to 4, once the sight and the watch are those of this tick. Returns how many it
    /// relocated.
    std::size_t wake_and_relocate(const View& driver, std::uint32_t wanted);
    /// Step 5: appends those that may be seen and that `is_hidden` does not rule out.
    template <class IsHidden>
    void find_those_to_draw(std::vector<Car>& drawn, IsHidden is_hidden) {
        const Sight& sight = shared_.sight;
        for (const Spot& spot : awake_in(sight.bounds())) {
            if (!sight.may_see(Rect::around(spot.centre, spot.radius))) continue;
            const Car car = fleet_.car(spot.id);
            if (!sight.may_see(Rect::around(car.pose.position, car.look.radius())) ||
                is_hidden(car))
                continue;
            drawn.push_back(car);
            ++drawn_;
            sightings_.note(car.id, fleet_.now());
        }
    }
    void put_hidden_ones_to_sleep(const View& driver);

    /// Takes one who is down off the road, to come back elsewhere, if the driver is far off and has
    /// not looked that way.
    void clear_away_if_hidden(CarId id, glm::vec2 eye);
    void keep_volumes_in(TbvHome home) { tbv_.move_to(make_home(home, shared_.city)); }
    /// Valid until the next call.
    std::span<const Spot> awake_in(const Rect& area);

    bool has_sleepers() const { return fleet_.size() > fleet_.awake().size(); }
    const Fleet& fleet() const { return fleet_; }
    const Tbv& tbv() const { return tbv_; }
    const Relocator& relocator() const { return relocator_; }
    const Sightings& sightings() const { return sightings_; }

private:
    void adjust_population(std::uint32_t wanted);
    /// Takes up some that were just put somewhere, asleep.
    void settle(std::span<const CarId> ids);
    void wake(CarId id);
    bool may_sleep(CarId id, const View& driver) const;

    Shared shared_;
    Fleet& fleet_;
    float memory_;
    Sightings sightings_;
    Population population_;
    Tbv tbv_;
    Relocator relocator_;
    std::vector<Spot> spots_;
    std::size_t drawn_ = 0;  // on this tick
};

}  // namespace malecon
