// A thread in the background that does not stand in the way of a fork.
//
// A forked process has only the thread that forked, and any lock that another held stays held for
// ever. So all workers, and TBB's threads, are stopped just before, and begin again when next
// needed.
#pragma once

#include <functional>
#include <thread>

namespace malecon::os {

class Worker {
public:
    /// `work` must return soon once it is asked to stop.
    explicit Worker(std::function<void(const std::stop_token&)> work);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// Starts it, unless it is running. The caller must hold no lock that the work takes.
    void keep_running();

private:
    std::function<void(const std::stop_token&)> work_;
    std::jthread thread_;
};

}  // namespace malecon::os
