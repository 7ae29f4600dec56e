// The parts of a directed graph that can be both entered and left.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace malecon {

struct Edge {
    std::uint32_t from;
    std::uint32_t to;
};

constexpr std::uint32_t no_circuit = ~0U;

/// For each node, the strongly connected part that it lies in, numbered from the longest down.
/// Parts without a cycle, and short ones beside a far longer, are `no_circuit`.
std::vector<std::uint32_t> find_circuits(std::span<const float> lengths,
                                         std::span<const Edge> edges);

}  // namespace malecon
