#pragma once

#include <malecon/culling/pvs.hpp>
#include <malecon/os/worker.hpp>

#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace malecon {

/// The cells of a PVS, baked when first needed or, on a worker thread, shortly before.
class PvsCache {
public:
    /// `bake` must be a pure function, safe to call from two threads.
    PvsCache(const Grid& eye_grid, std::function<PvsCell(Cell)> bake);

    /// Waits for the cell if it is not ready, so the answer never depends on timing. Once
    /// baking has failed, on either thread, this throws what that threw.
    std::shared_ptr<const PvsCell> get(Cell cell);
    /// Has the worker bake these cells, in this order, in place of those wished for before.
    void prefetch(std::span<const Cell> cells);
    /// The total time that `get` has waited.
    double waited_seconds() const { return waited_seconds_; }

private:
    /// Fills in the cell's entry, or else `failure_`.
    void bake(Cell cell, std::unique_lock<std::mutex>& lock);
    void forget_far_from(Cell cell);
    void work(const std::stop_token& stop);

    struct Entry {
        Cell cell{};
        std::shared_ptr<const PvsCell> baked;  // null while a thread is at it
    };

    Grid eye_grid_;
    std::function<PvsCell(Cell)> bake_;
    double waited_seconds_ = 0;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::unordered_map<std::size_t, Entry> entries_;
    std::exception_ptr failure_;
    std::vector<Cell> wishes_;  // most urgent last
    os::Worker worker_;         // last, so that it stops before the rest goes
};

}  // namespace malecon
