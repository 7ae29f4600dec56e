#include <malecon/agent/episode.hpp>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace malecon {

void share_among(std::size_t threads, std::size_t count,
                 const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&](std::size_t /*thread*/) {
        for (std::size_t item = next++; item < count; item = next++) work(item);
    };
    if (std::min(threads, count) <= 1) return take_turns(0);
    // A thread that waits within the work must not take up another's turns meanwhile.
    tbb::parallel_for(std::size_t{0}, std::min(threads, count), [&](std::size_t thread) {
        tbb::this_task_arena::isolate([&] { take_turns(thread); });
    });
}

}  // namespace malecon
