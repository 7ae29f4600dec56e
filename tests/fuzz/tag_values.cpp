// libFuzzer's target for the values of OpenStreetMap tags. `./dev fuzz` runs it.
#include <cstdlib>

#include "import/osm/osm_values.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace malecon;
    const std::string_view text(data, size);
    for (const std::optional<float> value :
         {parse_number(text), parse_length(text), parse_speed(text)})
        if (value && (!std::isfinite(*value) || *value < 0)) std::abort();
    parse_colour(text);
    return 0;
}
