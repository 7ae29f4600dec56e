// What the command line asks for, in the structs of those who will do it.
#pragma once

#include <variant>

#include "bench/suites.hpp"
#include "desktop/window_options.hpp"
#include "desktop/xray/options.hpp"
#include "render/picture.hpp"
#include "session/overrides.hpp"

namespace malecon {

/// Options that cannot go together. The program exits with status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};
constexpr int bad_usage = 2;

struct Request {
    /// Whether a window is to drive itself as fast as it can, heeding no stored settings.
    bool is_measurement() const { return overrides.tour && seconds; }

    Report (*command)(const Request&) = nullptr;
    Source source;
    Overrides overrides;
    PictureOptions picture;
    WindowOptions window;
    XrayOptions xray;
    Suite suite = nullptr;
    Theme theme = Theme::dark;   // of its charts
    std::filesystem::path maps;  // these two as BenchOptions has them
    std::string baseline;

    std::optional<bool> has_parked_cars;  // as asked for; the source has what follows
    std::optional<double> seconds;        // to measure
    std::optional<double> at;             // the second of a recording to draw
    std::optional<double> from;           // those between which a film is made
    std::optional<double> to;
    std::vector<std::filesystem::path> recordings;  // to report on
    std::optional<std::string> participant;
    Screens screens{.count = 1};  // as the options give them, whether or not any does
    SimulatedDriver simulated;    // likewise
    std::filesystem::path output;
    bool is_headless = false;
    bool wants_json = false;
};

/// The request, or else the exit status after help or a complaint has been printed.
std::variant<Request, int> parse_command_line(std::vector<std::string> arguments);

}  // namespace malecon
