#include <malecon/traffic/memory.hpp>
#include <sys/mman.h>

namespace malecon {

void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t large_page = 2 << 20;
    if (std::align(large_page, large_page, start, bytes) != nullptr)
        madvise(start, bytes / large_page * large_page, MADV_HUGEPAGE);
#endif
}

}  // namespace malecon
