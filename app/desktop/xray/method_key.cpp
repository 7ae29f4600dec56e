#include "method_key.hpp"

#include <algorithm>

namespace malecon {
namespace {

struct Mark {
    std::uint32_t colour;
    std::uint32_t alpha;
    Words words;
};

/// In the order of CullingStep::Kind.
constexpr std::array<Mark, 6> marks{
    {{colours::faint, 45, {"outside", "fuera"}},
     {colours::awake, 190, {"crossing", "cruzan"}},
     {colours::drawn, 190, {"inside", "dentro"}},
     {colours::expiring, 150, {"covered", "tapados"}},
     {colours::prism, 255, {"walls that cover", "paredes que tapan"}},
     {colours::relocation, 255, {"openings", "aberturas"}}}};

}  // namespace

Ink ink_of(CullingStep::Kind kind) {
    return ink(marks[index_of(kind)].colour, marks[index_of(kind)].alpha);
}

MethodKey MethodKey::of(Culling method, const Frame& frame, std::span<const CullingStep> steps,
                        std::size_t in_pvs) {
    MethodKey key{method, frame.objects_tested};
    if (method == Culling::pvs && in_pvs > 0)
        key.entries.push_back(
            {colours::building_kept, {"in the cell's list", "en la lista de la celda"}, in_pvs});
    for (std::size_t kind = 0; kind < marks.size(); ++kind)
        if (const auto count = static_cast<std::size_t>(std::ranges::count(
                steps, static_cast<CullingStep::Kind>(kind), &CullingStep::kind));
            count > 0)
            key.entries.push_back({marks[kind].colour, marks[kind].words, count});
    key.entries.push_back(
        {colours::building_drawn, {"objects drawn", "objetos dibujados"}, frame.objects.size()});
    return key;
}

}  // namespace malecon
