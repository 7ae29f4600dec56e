// The brute-force twin of the drivers' rules: it holds every awake car against every other.
#pragma once

#include <malecon/traffic/fleet.hpp>

#include <map>
#include <utility>

namespace malecon {

struct Marshal {
    /// To be called after each tick. It looks on every fourth.
    void watch(const Fleet& fleet);
    double mean_speed() const { return speeds / static_cast<double>(looks); }

    int overlaps = 0;
    int jolts = 0;           // cars that slid or turned more than they drove
    float longest_wait = 0;  // seconds
    double speeds = 0;
    std::size_t looks = 0;
    std::map<CarId, Tick> stood_at;  // when each last stood still
    std::map<CarId, Car> cars;       // at the last look
};

/// Awake, wherever there is room. With `model`, every third is of that kind where it fits.
std::unique_ptr<Fleet> waking_fleet(const RoadNetwork& network, std::uint32_t cars,
                                    std::uint64_t seed, std::string_view model = {});
Look look_named(std::string_view model);

}  // namespace malecon
