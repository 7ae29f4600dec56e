// A map's objects by their ids, side by side in one array. A large map has millions, and a node
// for each would have the importer spend most of its time waiting for memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace malecon {

using OsmId = std::int64_t;

template <class Value>
class IdMap {
public:
    using Entry = std::pair<OsmId, Value>;

    /// In the order in which they were added, until `sort`.
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }
    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }
    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }

    bool contains(OsmId id) const { return slots_[slot_of(id)] != 0; }
    auto find(OsmId id) const {
        const std::uint32_t number = slots_[slot_of(id)];
        return number == 0 ? end() : begin() + (number - 1);
    }
    const Value& at(OsmId id) const {
        return entries_.at(slots_[slot_of(id)] - std::size_t{1}).second;
    }

    /// Adds one if there is none, which may move the others.
    Value& operator[](OsmId id) {
        if (2 * size() >= slots_.size()) index(4 * slots_.size());
        std::uint32_t& number = slots_[slot_of(id)];
        if (number == 0) {
            entries_.emplace_back(id, Value());
            number = static_cast<std::uint32_t>(size());
        }
        return entries_[number - 1].second;
    }

    void reserve(std::size_t count) {
        entries_.reserve(count);
        index(std::max(slots_.size(), std::bit_ceil(2 * count + 1)));
    }
    /// By id.
    void sort() {
        if (std::ranges::is_sorted(entries_, {}, &Entry::first)) return;
        std::ranges::sort(entries_, {}, &Entry::first);
        index(slots_.size());
    }

private:
    /// That has the id, or else the free one that would.
    std::size_t slot_of(OsmId id) const {
        // The nodes of a way often have ids in a row, and those stay near each other.
        const auto bits = static_cast<std::uint64_t>(id);
        std::size_t slot = ((bits >> 2) * 0x9e37'79b9'7f4a'7c15 >> 32) + (bits & 3);
        for (;; ++slot) {
            slot &= slots_.size() - 1;
            if (slots_[slot] == 0 || entries_[slots_[slot] - 1].first == id) return slot;
        }
    }

    void index(std::size_t slot_count) {
        slots_.assign(slot_count, 0);
        for (std::uint32_t i = 0; i < size(); ++i) slots_[slot_of(entries_[i].first)] = i + 1;
    }

    std::vector<Entry> entries_;
    /// Each entry's number, from 1. There are a power of 2 of them, and half at least are free.
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(4);
};

}  // namespace malecon
