// For the arrays that grow with a city or a fleet, to hundreds of megabytes.
#pragma once

#include <malecon/os/os.hpp>

#include <cstdlib>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace malecon {

/// As `reserve`, for an array that will soon be about that full.
template <class Item, class Allocator>
void reserve_large(std::vector<Item, Allocator>& items, std::size_t count) {
    if (count <= items.capacity()) return;
    items.reserve(count);
    os::prefer_large_pages(items.data(), count * sizeof(Item));
}

/// For a vector whose `resize` leaves new items unwritten, so that they take no memory yet.
template <class Item>
struct Unfilled : std::allocator<Item> {
    template <class Other>
    struct rebind {                     // NOLINT(readability-identifier-naming)
        using other = Unfilled<Other>;  // NOLINT(readability-identifier-naming)
    };

    template <class... Values>
    void construct(Item* item, Values&&... values) {
        if constexpr (sizeof...(values) > 0)
            std::construct_at(item, std::forward<Values>(values)...);
    }
};

/// An array of items whose bytes are all 0 until they are written. It takes memory only near those.
template <class Item>
class SparseArray {
public:
    explicit SparseArray(std::size_t count)
        : items_(static_cast<Item*>(std::calloc(count + 1, sizeof(Item)))) {  // NOLINT
        if (!items_) throw std::bad_alloc();
    }

    Item& operator[](std::size_t index) { return items_.get()[index]; }
    const Item& operator[](std::size_t index) const { return items_.get()[index]; }

private:
    struct Free {
        void operator()(Item* items) const { std::free(items); }  // NOLINT
    };

    std::unique_ptr<Item, Free> items_;
};

}  // namespace malecon
