#include <malecon/culling/pvs_cache.hpp>

#include <chrono>

namespace malecon {
namespace {

constexpr std::size_t most_cells_kept = 1024;  // some 5 MB
constexpr int nearby_cells = 12;               // each way; these outlast a clear-out

}  // namespace

PvsCache::PvsCache(const Grid& eye_grid, std::function<PvsCell(Cell)> bake)
    : eye_grid_(eye_grid),
      bake_(std::move(bake)),
      worker_([this](const std::stop_token& stop) { work(stop); }) {}

std::shared_ptr<const PvsCell> PvsCache::get(Cell cell) {
    std::unique_lock lock(mutex_);
    if (entries_.size() > most_cells_kept) forget_far_from(cell);
    const std::size_t index = eye_grid_.index_of(cell);
    if (!entries_.contains(index) || !entries_[index].baked) {
        const auto start = std::chrono::steady_clock::now();
        if (!entries_.contains(index)) bake(cell, lock);
        changed_.wait(lock, [&] { return failure_ || entries_[index].baked; });
        waited_seconds_ +=
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    if (failure_) std::rethrow_exception(failure_);
    return entries_[index].baked;
}

void PvsCache::prefetch(std::span<const Cell> cells) {
    {
        const std::scoped_lock lock(mutex_);
        wishes_.assign(cells.rbegin(), cells.rend());
    }
    worker_.keep_running();
    changed_.notify_all();
}

void PvsCache::bake(Cell cell, std::unique_lock<std::mutex>& lock) {
    try {
        Entry& entry = entries_[eye_grid_.index_of(cell)];
        entry.cell = cell;
        lock.unlock();
        auto baked = std::make_shared<const PvsCell>(bake_(cell));
        lock.lock();
        entry.baked = std::move(baked);
    } catch (...) {
        if (!lock) lock.lock();
        failure_ = std::current_exception();
    }
    changed_.notify_all();
}

void PvsCache::forget_far_from(Cell cell) {
    std::erase_if(entries_, [&](const auto& item) {
        const Cell gap = glm::abs(item.second.cell - cell);
        return item.second.baked && glm::max(gap.x, gap.y) > nearby_cells;
    });
}

void PvsCache::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !wishes_.empty(); }) && !stop.stop_requested()) {
        const Cell cell = wishes_.back();
        wishes_.pop_back();
        if (eye_grid_.contains(cell) && !entries_.contains(eye_grid_.index_of(cell)))
            bake(cell, lock);
    }
}

}  // namespace malecon
