// The traffic of a city, at the cost of what is seen (§2.6).
#pragma once

#include <malecon/engine/frame.hpp>
#include <malecon/engine/host_body.hpp>
#include <malecon/engine/settings.hpp>

#include <memory>

#include "city/city.hpp"
#include "survey.hpp"

namespace malecon {

/// Metres, for `find_cars_around`.
constexpr float near_driver = 100;

constexpr CarId player_id{~0U};

/// That in which a frame draws one of that look.
inline std::vector<Car>& list_for(Look look, Frame& frame) {
    if (look.is_vehicle()) return frame.cars;
    return look.is_person() ? frame.people : frame.props;
}

/// The same city, seed, settings and views always give the same frames.
class Simulation {
public:
    /// `city` must outlive it. The PVS serves views whose range is at most `pvs_range`.
    Simulation(const City& city, const Settings& settings, std::uint64_t seed,
               float pvs_range = View().range);
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    const Settings& settings() const;
    /// Takes effect from the next tick.
    void change(const Settings& settings);
    /// So do these two, which throw InputError.
    void set_bodies(std::span<const HostBody> bodies);
    void hold_light(LaneId turn, std::optional<Light> light);
    /// A warning, if the settings ask for more cars than the roads take.
    std::optional<std::string> crowding() const;

    /// Advances by 1/60 s. No car appears, vanishes or jumps in any of `views`, of which the first
    /// is the driver's. The frame is valid until the next tick. Traffic heeds the `player`, and
    /// none near it sleeps.
    const Frame& tick(std::span<const View> views, const std::optional<Car>& player = {});

    const Fleet& fleet() const;
    /// Those on foot, and then any cyclists. Empty until a tick has had people.
    std::vector<const Fleet*> people() const;
    /// They are drawn with the fleet, but for the player, who is `player_id` among them.
    Guests& guests();
    /// Null if there have been none.
    const Guests* guests_if_any() const { return fleet().guests_if_any(); }
    /// Replaces `cars` by the awake ones that are near the driver, or that a turn of the head may
    /// show, and by the guests that are not people. Those that the PVS hides are left out, even if
    /// they were drawn.
    void find_cars_around(std::vector<Car>& cars) const;
    /// Replaces `people` by the awake ones that are near the driver, and by any among the guests.
    void find_people_around(std::vector<Car>& people) const;
    /// Costs in step with the awake cars and with what `area` holds.
    Survey survey(const Rect& area) const;
    /// Gives a copy of the last frame the objects that the present settings keep of its views. It
    /// changes no later tick.
    void cull_again(Frame& frame);
    /// Culls the objects for the driver's last view again, and says how it went.
    std::vector<CullingStep> culling_steps() const;
    /// That the present way of culling objects holds; the PVS's cells are not counted.
    std::size_t culling_bytes() const;
    /// The share of the buildings within range of the driver, all the way round, that the PVS
    /// hides. Nothing if there are none.
    std::optional<float> buildings_hidden();

private:
    class Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace malecon
