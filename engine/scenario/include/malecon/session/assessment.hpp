// The measures that take a whole drive to work out. docs/measures.md defines each.
#pragma once

#include <malecon/session/measures.hpp>

namespace malecon {

/// The first that a driver did about a hazard. A release and the button count only if neither
/// braking nor steering followed.
enum class Response : std::uint8_t {
    brake,
    steer,
    release,
    button,
    take_over,
    already_braking,
    no_response,
    never_seen
};

struct Reaction {
    std::string name;
    Response response = Response::never_seen;
    std::optional<Tick> seen{};
    HazardSight first_sight{};
    Obstruction hidden_by = Obstruction::none;  // the last thing that did
    float greatest_share = 0;
    float speed = 0;  // metres a second, at first sight
    // Seconds from first sight.
    std::optional<float> release{};
    std::optional<float> brake{};
    std::optional<float> steering{};
    std::optional<float> button{};
    std::optional<float> take_over{};
    std::optional<float> encroachment{};  // seconds
};

/// Of the detection-response task.
struct Detections {
    std::size_t stimuli = 0;
    std::size_t hits = 0;
    std::optional<float> mean_time{};  // seconds, of the hits
};

struct Assessment {
    std::optional<float> sdlp;           // metres
    std::optional<float> reversal_rate;  // for each minute on the move
    // Seconds.
    std::optional<float> least_time_headway;
    std::optional<float> least_time_to_line;
    std::optional<float> least_encroachment;
    float hardest_braking = 0;  // metres a second squared, as is the next
    float hardest_cornering = 0;
    Detections detections;
    std::vector<Reaction> reactions;  // in order of sight, and then those never seen
};

}  // namespace malecon
