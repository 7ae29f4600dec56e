// The words by which files and the command line name the values of a choice.
#pragma once

#include <algorithm>
#include <array>
#include <string>

namespace malecon {

template <class Value>
struct Named {
    std::string_view name;
    Value value;
};

template <class Value, std::size_t Count>
using Names = std::array<Named<Value>, Count>;

template <class Table, class Value>
std::string name_in(const Table& names, const Value& value) {
    return std::string(
        std::ranges::find_if(names, [&](const auto& named) { return named.value == value; })->name);
}

}  // namespace malecon
