// libFuzzer's target for a .city file's body and its chunks, which it reaches past the checksum and
// the compression. `./dev fuzz` runs it.
#include <cstdlib>

#include "base/bytes.hpp"
#include "import/city_file/plan_records.hpp"
#include "sight/pvs_chunk.hpp"

namespace malecon {
namespace {

bool reads_as_plan(std::string_view bytes, std::uint32_t format) {
    try {
        const std::string written = encode(decode(bytes, format));
        if (encode(decode(written, city_format)) != written) std::abort();
        return true;
    } catch (const BadBytes&) {
        return false;
    }
}

bool reads_as_chunk(std::string_view bytes) {
    static const PvsScene scene(Grid{{}, 32, {8, 8}}, {},
                                {{Rect{{1, 1}, {2, 2}}.corners(), 1, ObjectId{200}}}, 3);
    try {
        return unpack(compressed(bytes), bytes.size() % PvsChunk().size(), scene).has_value();
    } catch (const BadBytes&) {
        return false;
    }
}

}  // namespace
}  // namespace malecon

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    for (std::uint32_t format = 1; format <= malecon::city_format; ++format)
        malecon::reads_as_plan({data, size}, format);
    malecon::reads_as_chunk({data, size});
    return 0;
}
