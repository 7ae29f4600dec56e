#include <malecon/os/os.hpp>
#include <malecon/os/worker.hpp>
#include <tbb/global_control.h>

#include <mutex>
#include <set>

namespace malecon::os {
namespace {

struct Workers {
    std::mutex mutex;  // held across a fork
    std::set<std::jthread*> threads;
};

/// Never destroyed, since a worker may itself be static.
Workers& workers() {
    static auto* const all = new Workers;
    return *all;
}

void stop_for_fork() {
    workers().mutex.lock();
    for (std::jthread* thread : workers().threads) *thread = {};
    // This declines while another thread uses TBB. The child then does its loops alone.
    tbb::task_scheduler_handle scheduler{tbb::attach{}};
    tbb::finalize(scheduler, std::nothrow);
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it cannot throw
[[maybe_unused]] const bool is_ready_for_forks =
    (around_forks(stop_for_fork, [] { workers().mutex.unlock(); }), true);

}  // namespace

Worker::Worker(std::function<void(const std::stop_token&)> work) : work_(std::move(work)) {
    const std::scoped_lock lock(workers().mutex);
    workers().threads.insert(&thread_);
}

Worker::~Worker() {
    const std::scoped_lock lock(workers().mutex);
    thread_ = {};
    workers().threads.erase(&thread_);
}

void Worker::keep_running() {
    const std::scoped_lock lock(workers().mutex);
    if (!thread_.joinable()) thread_ = std::jthread(work_);
}

}  // namespace malecon::os
