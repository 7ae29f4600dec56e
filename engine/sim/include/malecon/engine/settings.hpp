// What a user may change in mid-drive. No change disturbs a car in sight.
#pragma once

#include <malecon/engine/city_plan.hpp>
#include <malecon/engine/culling_method.hpp>

namespace malecon {

constexpr std::uint32_t largest_fleet = 5'000'000;

/// The thesis's algorithms are two switches. With both off, this is its A.Básico.
struct Algorithm {
    bool tbv = true;         // hidden cars sleep in temporal bounding volumes (§2.4)
    bool relocation = true;  // hidden cars move to hidden places near the driver (§2.5)
    bool operator==(const Algorithm&) const = default;
};

/// Where the volumes are kept. All give the same traffic.
enum class TbvHome : std::uint8_t { grid, octree, bsp };

struct TbvSettings {
    float first_period = 1.0f;      // seconds
    float shortest_period = 0.25f;  // seconds; a car that cannot hide for this long stays awake
    float growth = 2.0f;  // applied when a volume expires unseen; more wakes cars needlessly
    TbvHome home = TbvHome::grid;

    bool operator==(const TbvSettings&) const = default;
};

constexpr float highest_density = 100;

struct RelocationSettings {
    int cars_per_point = 3;    // COR (§2.5.3), before the junction's activity scales it
    float interval = 1.5f;     // seconds between relocations while the camera stays on one road
    float car_memory = 20;     // seconds for which a car that was seen, or relocated, is left alone
    int roads_remembered = 4;  // cars on the camera's last few roads are left alone (§2.5.2)
    /// Cars for each kilometre of lane in sight, past which no more are sent: 5 is quiet, and 45 a
    /// rush hour. The higher it is, the longer the queues that more are sent to join.
    float density = 21;

    bool operator==(const RelocationSettings&) const = default;
};

enum class Weather : std::uint8_t { clear, overcast, rain, fog };

/// The share of their usual speed at which drivers go.
constexpr float pace_in(Weather weather) {
    if (weather == Weather::fog) return 0.7f;
    return weather == Weather::rain ? 0.85f : 1;
}

/// Metres to which one sees in it, of a view's `range` in clear air.
constexpr float range_in(Weather weather, float range) {
    constexpr float in_fog = 160;
    return weather == Weather::fog && range > in_fog ? in_fog : range;
}

constexpr float longest_sensor_range = 150;  // metres

struct Settings {
    Algorithm algorithm{};
    Drivers drivers = Drivers::idm;  // they stay as a simulation began
    std::uint32_t cars = 0;          // up to `largest_fleet`, or as many as the roads can take
    /// Whether TBV and relocation count what buildings hide as hidden, or only what is out of view.
    bool car_occlusion = true;
    Culling culling = Culling::pvs;
    /// Under `grid`, objects smaller than this share of the picture's height are left out. Above 0,
    /// it changes the picture.
    float least_size = 0;
    PvsMethod pvs_method = PvsMethod::fused;
    TbvSettings tbv{};
    RelocationSettings relocation{};
    /// On foot and on bicycles: up to `largest_fleet`, or as many as the pavements can take.
    std::uint32_t people = 0;
    float people_out = 1;  // the share of them who are out; a session sets it by the hour
    /// The traffic keeps the pace of that in which it began. A session shortens its views in fog,
    /// and wets dry roads in rain.
    Weather weather = Weather::clear;
    /// Metres all round the player and the host's vehicles, for a lidar or the like. Nothing
    /// appears or vanishes there either, even behind a wall.
    float sensor_range = 0;
    /// If not, a frame lists no static objects, which saves time where nothing is drawn.
    bool lists_scenery = true;

    bool operator==(const Settings&) const = default;
};

/// For `Settings::people_out`.
float people_out_at(float hour);

}  // namespace malecon
