// Kosaraju's algorithm, without recursion: a city's graph is deeper than the stack.
#include "circuits.hpp"

#include <algorithm>
#include <numeric>

namespace malecon {
namespace {

/// A car in a short circuit would be seen going round and round. So one must have this share of the
/// longest's length, or else this many metres.
constexpr double least_share = 0.1;
constexpr double long_enough = 1200;

/// Depth-first searches that never visit a node twice.
class Search {
public:
    Search(std::size_t count, std::span<const Edge> edges, bool reversed)
        : next_(count + 1), targets_(edges.size()), visited_(count) {
        for (const Edge& edge : edges) ++next_[reversed ? edge.to : edge.from];
        std::partial_sum(next_.begin(), next_.end(), next_.begin());
        ends_ = next_;
        for (const Edge& edge : edges)
            targets_[--next_[reversed ? edge.to : edge.from]] = reversed ? edge.from : edge.to;
    }

    /// Appends the new nodes that `start` reaches, each after all that it leads on to.
    void from(std::uint32_t start, std::vector<std::uint32_t>& finished) {
        enter(start);
        while (!stack_.empty()) {
            const std::uint32_t node = stack_.back();
            if (next_[node] < ends_[node]) {
                enter(targets_[next_[node]++]);
            } else {
                finished.push_back(node);
                stack_.pop_back();
            }
        }
    }

private:
    void enter(std::uint32_t node) {
        if (!visited_[node]) stack_.push_back(node);
        visited_[node] = true;
    }

    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> ends_;
    std::vector<std::uint32_t> targets_;
    std::vector<bool> visited_;
    std::vector<std::uint32_t> stack_;
};

}  // namespace

std::vector<std::uint32_t> find_circuits(std::span<const float> lengths,
                                         std::span<const Edge> edges) {
    const std::size_t count = lengths.size();
    std::vector<std::uint32_t> order;
    Search forward(count, edges, false);
    for (std::uint32_t node = 0; node < count; ++node) forward.from(node, order);

    std::vector<bool> loops(count);
    for (const Edge& edge : edges)
        if (edge.from == edge.to) loops[edge.from] = true;

    struct Part {
        double length = 0;
        std::vector<std::uint32_t> nodes;
    };
    std::vector<Part> parts;
    Search backward(count, edges, true);
    for (auto node = order.rbegin(); node != order.rend(); ++node) {
        Part part;
        backward.from(*node, part.nodes);
        if (part.nodes.empty() || (part.nodes.size() == 1 && !loops[*node])) continue;
        for (const std::uint32_t member : part.nodes) part.length += lengths[member];
        parts.push_back(std::move(part));
    }

    std::ranges::stable_sort(parts, std::greater(), &Part::length);
    std::vector<std::uint32_t> circuits(count, no_circuit);
    for (std::uint32_t i = 0;
         i < parts.size() &&
         parts[i].length >= std::min(least_share * parts[0].length, long_enough);
         ++i)
        for (const std::uint32_t node : parts[i].nodes) circuits[node] = i;
    return circuits;
}

}  // namespace malecon
