// A vehicle or an obstacle that belongs to the program which embeds the library.
#pragma once

#include <malecon/traffic/car.hpp>

namespace malecon {

constexpr float largest_body = 200;  // metres, each way
constexpr std::uint32_t host_id_count = 1'000'000;
/// Where one is listed as a `Car`, its id is this much higher.
constexpr std::uint32_t first_host_id = 20'000'000;

/// Traffic follows it, gives way to it, and goes round it if it stays. The host moves and draws it.
struct HostBody {
    std::uint32_t id = 0;               // of the host's choosing, below `host_id_count`
    Pose pose{};                        // of the middle of its footprint
    glm::vec3 size{4.4f, 1.75f, 1.5f};  // its length, width and height
    float speed = 0;                    // metres a second, forward
    float curvature = 0;                // of its path: radians a metre, to the left
    Lamps lamps{};                      // traffic takes its indicators at their word
    /// An obstacle is taken to be there to stay, and keeps no traffic awake around it.
    bool is_obstacle = false;

    bool operator==(const HostBody&) const = default;
};

}  // namespace malecon
