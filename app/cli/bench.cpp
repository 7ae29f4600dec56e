#include "commands.hpp"

namespace malecon {

Report bench(const Request& request) {
    Results results(request.output, request.theme);
    const Overrides& given = request.overrides;
    request.suite(
        {request.source, request.picture.size, given.cars, given.seed.value_or(1), given.warmup,
         request.seconds ? std::optional(ticks_in(*request.seconds)) : std::nullopt, request.maps,
         request.baseline},
        results);
    return results.report();
}

}  // namespace malecon
