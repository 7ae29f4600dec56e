#include "commands.hpp"
#include "measured_run.hpp"
#include "venue.hpp"

namespace malecon {

Report run(const Options& options) {
    const City city = open_city(options);
    MeasuredRun measured(city, options);
    take_tour(measured, city, options);
    return measured.finish();
}

}  // namespace malecon
