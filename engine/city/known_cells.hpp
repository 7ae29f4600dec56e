#pragma once

#include <malecon/culling/pvs.hpp>
#include <malecon/engine/city_plan.hpp>

#include <deque>
#include <mutex>

namespace malecon {

/// The PVS cells that were last worked out for a city, so that its simulations share the work. Any
/// thread may use it.
class KnownCells {
public:
    /// `work_out` must be a pure function of the rest.
    template <class WorkOut>
    PvsCell get(Cell cell, PvsMethod method, float range, WorkOut work_out) {
        const Key key{cell.x, cell.y, method, range};
        std::unique_lock lock(mutex_);
        if (const auto known = cells_.find(key); known != cells_.end()) return known->second;
        lock.unlock();
        PvsCell fresh = work_out();
        lock.lock();
        if (cells_.emplace(key, fresh).second) by_age_.push_back(key);
        for (; by_age_.size() > most_kept; by_age_.pop_front()) cells_.erase(by_age_.front());
        return fresh;
    }

    void clear() {
        const std::scoped_lock lock(mutex_);
        cells_.clear();
        by_age_.clear();
    }

private:
    using Key = std::tuple<int, int, PvsMethod, float>;
    static constexpr std::size_t most_kept = 8192;  // some 40 MB

    std::mutex mutex_;
    std::map<Key, PvsCell> cells_;
    std::deque<Key> by_age_;
};

}  // namespace malecon
