// Loops are written plainly and compiled twice: for any processor, and for those with AVX2. The
// compiler may neither reorder nor fuse their arithmetic, so both give the same bits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace malecon {

#ifdef __x86_64__
template <class Work>
[[gnu::flatten, gnu::target("avx2,bmi,bmi2")]] void compiled_for_avx2(Work& work) {
    work();
}

/// The environment variable lets any machine do as an older one would.
inline bool may_use_avx2() {
    static const bool may = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                            std::getenv("MALECON_NO_AVX2") == nullptr;
    return may;
}
#endif

/// Calls `work()`. All that can be inlined into it uses the widest vectors that the processor has.
template <class Work>
void with_wide_vectors(Work work) {
#ifdef __x86_64__
    if (may_use_avx2()) return compiled_for_avx2(work);
#endif
    work();
}

/// Calls `visit(i)` wherever `flags`, which are 0 or 1, has a 1. It takes no branch for the others.
template <std::size_t Count, class Visit>
void for_each_flagged(const std::array<int, Count>& flags, Visit visit) {
    static_assert(Count <= 32);
    std::uint32_t bits = 0;
#pragma GCC unroll 1
    for (std::uint32_t i = 0; i < Count; ++i) bits |= static_cast<std::uint32_t>(flags[i]) << i;
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

}  // namespace malecon
