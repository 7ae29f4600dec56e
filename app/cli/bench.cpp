#include "bench/results.hpp"
#include "commands.hpp"

namespace malecon {

Report bench(const Options& options) {
    Results results(options.output);
    options.suite(options, results);
    return results.report();
}

}  // namespace malecon
