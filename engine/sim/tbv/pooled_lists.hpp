// Many lists that grow and shrink, out of one store of small chunks. What one list gives back
// another takes, so once the store holds enough for all of them together, nothing is allocated.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace malecon {

template <class Item>
class PooledLists {
public:
    explicit PooledLists(std::size_t count) : lists_(count) {}

    /// Makes room for this many items in all, however they are shared out.
    void reserve(std::size_t items) { chunks_.reserve(items / chunk_size + lists_.size() + 1); }
    std::size_t size(std::size_t list) const { return lists_[list].size; }

    void push(std::size_t list, const Item& item) {
        List& own = lists_[list];
        if (own.size % chunk_size == 0) own.newest = take_chunk(own.newest);
        chunks_[own.newest].items[own.size++ % chunk_size] = item;
    }

    template <class Visit>
    void for_each(std::size_t list, Visit visit) const {
        std::size_t count = newest_count(lists_[list]);
        for (Link link = lists_[list].newest; link != none; link = chunks_[link].older)
            for (const Item& item :
                 std::span(chunks_[link].items).first(std::exchange(count, chunk_size)))
                visit(item);
    }

    /// The newest item fills each gap. `is_done` must not change the lists.
    template <class Test>
    void erase_if(std::size_t list, Test is_done) {
        List& own = lists_[list];
        std::size_t count = newest_count(own);
        for (Link link = own.newest; link != none; count = chunk_size) {
            Chunk& chunk = chunks_[link];
            link = chunk.older;
            if (link != none) __builtin_prefetch(&chunks_[link]);
            while (count-- > 0)
                if (is_done(chunk.items[count])) chunk.items[count] = pop(own);
        }
    }

private:
    using Link = std::uint32_t;
    static constexpr Link none = ~Link{0};
    static constexpr std::size_t chunk_size = 15;

    struct Chunk {
        Link older;
        std::array<Item, chunk_size> items;
    };
    /// All its chunks but the newest are full.
    struct List {
        Link newest = none;
        std::uint32_t size = 0;
    };

    static std::size_t newest_count(const List& list) {
        return (list.size + chunk_size - 1) % chunk_size + 1;
    }

    Link take_chunk(Link older) {
        auto link = static_cast<Link>(chunks_.size());
        if (spare_ == none)
            chunks_.emplace_back();
        else
            link = std::exchange(spare_, chunks_[spare_].older);
        chunks_[link].older = older;
        return link;
    }

    Item pop(List& list) {
        Chunk& chunk = chunks_[list.newest];
        if (--list.size % chunk_size == 0)
            list.newest = std::exchange(chunk.older, std::exchange(spare_, list.newest));
        return chunk.items[list.size % chunk_size];
    }

    std::vector<List> lists_;
    std::vector<Chunk> chunks_;
    Link spare_ = none;  // the first of a chain
};

}  // namespace malecon
