#include "pvs_chunk.hpp"

#include <map>

#include "base/bytes.hpp"

namespace malecon {
namespace {

/// Bit n stands for cell n of the chunk.
using Slots = std::uint64_t;

}  // namespace

std::string pack(const PvsChunk& chunk) {
    Slots present = 0;
    std::map<ObjectId, Slots> objects;
    std::map<std::pair<int, int>, std::pair<Slots, std::vector<PatchMask>>> tiles;
    for (std::size_t slot = 0; slot < chunk.size(); ++slot) {
        if (!chunk[slot]) continue;
        present |= Slots{1} << slot;
        for (const ObjectId object : chunk[slot]->objects) objects[object] |= Slots{1} << slot;
        for (const auto& [cell, patches] : chunk[slot]->ground) {
            auto& [slots, masks] = tiles[{cell.y, cell.x}];
            slots |= Slots{1} << slot;
            masks.push_back(patches);
        }
    }

    Writer out;
    out(present);
    out.count(objects.size());
    std::uint32_t previous = 0;
    for (const auto& [object, slots] : objects) {
        out(static_cast<std::uint32_t>(object) - previous);
        out(slots);
        previous = static_cast<std::uint32_t>(object);
    }
    out.count(tiles.size());
    for (const auto& [place, seen] : tiles) {
        out(static_cast<std::uint16_t>(place.second));
        out(static_cast<std::uint16_t>(place.first));
        out(seen.first);
        for (const PatchMask mask : seen.second) out(mask);
    }
    return compressed(out.bytes);
}

std::optional<PvsCell> unpack(std::string_view packed, std::size_t slot, const PvsScene& scene) {
    const std::string bytes = decompressed(packed);
    const Slots wanted = Slots{1} << slot;
    Reader in(bytes);
    const bool is_present = (in.next<Slots>() & wanted) != 0;

    PvsCell cell;
    std::uint64_t object = 0;
    for (std::size_t left = in.count(); left > 0; --left) {
        object += in.next<std::uint32_t>();
        if (object >= scene.object_count())
            throw BadBytes("the PVS names an object that the city lacks");
        if ((in.next<Slots>() & wanted) != 0) cell.objects.push_back(static_cast<ObjectId>(object));
    }
    for (std::size_t left = in.count(); left > 0; --left) {
        const Cell tile{in.next<std::uint16_t>(), in.next<std::uint16_t>()};
        if (!scene.grid().contains(tile)) throw BadBytes("the PVS names ground outside the city");
        const auto slots = in.next<Slots>();
        const std::string_view masks = in.take(std::popcount(slots) * sizeof(PatchMask));
        if ((slots & wanted) != 0)
            cell.ground.push_back(
                {tile, Reader(masks.substr(std::popcount(slots & (wanted - 1)) * sizeof(PatchMask)))
                           .next<PatchMask>()});
    }
    return is_present ? std::optional(std::move(cell)) : std::nullopt;
}

}  // namespace malecon
