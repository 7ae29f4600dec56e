#include <doctest/doctest.h>
#include <malecon/culling/pvs_cache.hpp>

#include <future>

namespace malecon {
namespace {

TEST_CASE("a failure on the PVS worker reaches the caller") {
    const std::thread::id caller = std::this_thread::get_id();
    std::promise<void> has_begun;
    PvsCache cache(Grid{{}, pvs_cell_size, {4, 4}}, [&](Cell /*cell*/) -> PvsCell {
        if (std::this_thread::get_id() == caller) return {};
        has_begun.set_value();
        throw std::length_error("on the worker");
    });
    cache.prefetch(std::array{Cell{1, 1}});
    has_begun.get_future().wait();
    CHECK_THROWS_WITH_AS(cache.get({1, 1}), "on the worker", std::length_error);
}

TEST_CASE("a PVS cell that fails on the caller's thread is never waited for") {
    PvsCache cache(Grid{{}, pvs_cell_size, {4, 4}},
                   [](Cell /*cell*/) -> PvsCell { throw std::bad_alloc(); });
    for (int i = 0; i < 2; ++i) CHECK_THROWS_AS(cache.get({1, 1}), std::bad_alloc);
}

}  // namespace
}  // namespace malecon
