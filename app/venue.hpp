// What a drive takes place in: a city, and perhaps a scenario or a recording.
#pragma once

#include <malecon/engine/recording.hpp>

#include <functional>
#include <memory>

#include "cli/options.hpp"

namespace malecon {

struct Venue {
    Options options;  // with the scenario, if there is one, and all that it sets
    std::unique_ptr<City> city;
    std::unique_ptr<Recording> recording;  // null unless it is a replay
};

/// Opens the options' scenario or recording, or else their city, and prints any warnings. Calls
/// `on_read` between reading the city and building it. Throws InputError.
Venue open_venue(
    Options options, const std::function<void()>& on_read = [] {});

/// Only the city that the options name. Its warnings go to standard error.
City open_city(const Options& options);
void print_warnings(const City& city);

/// What a recording needs to open the same venue again.
Recording::Header header_for(const City& city, const Options& options);

}  // namespace malecon
