#include "baking.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <mutex>

#include "base/bytes.hpp"
#include "city/objects/fingerprint.hpp"
#include "pvs_chunk.hpp"

namespace malecon {
namespace {

std::uint32_t chunk_of(Cell cell) {
    return static_cast<std::uint32_t>(cell.y / chunk_side << 16 | cell.x / chunk_side);
}
std::size_t slot_of(Cell cell) { return cell.y % chunk_side * chunk_side + cell.x % chunk_side; }

PvsCell work_out(const City& city, Cell cell, PvsMethod method, float range) {
    PvsCell seen =
        (method == PvsMethod::fused ? bake_fused : bake_by_prisms)(city.pvs_scene, cell, range);
    add_outlying(city.pvs_scene, cell, range, seen);
    add_sunken(city.pvs_scene, cell, range, seen);
    return seen;
}

}  // namespace

PvsCell pvs_cell(const City& city, Cell eye_cell, PvsMethod method, float range) {
    const BakedPvs& baked = city.baked;
    if (const auto chunk = baked.chunks.find(chunk_of(eye_cell));
        chunk != baked.chunks.end() && baked.method == method && baked.range == range) {
        try {
            if (std::optional<PvsCell> cell =
                    unpack(chunk->second, slot_of(eye_cell), city.pvs_scene))
                return std::move(*cell);
        } catch (const BadBytes&) {
            // Its file passed the checksum, so another program wrote it. It can be done without.
            return work_out(city, eye_cell, method, range);
        }
    }
    return work_out(city, eye_cell, method, range);
}

std::vector<Cell> road_cells(const City& city) {
    constexpr float seat_offset = 1;  // metres from the middle of a lane
    constexpr Distance stride = to_distance(1);
    const Grid& eyes = city.pvs_scene.eye_grid();
    std::vector<bool> is_road(eyes.cell_count());
    for (std::uint32_t lane = 0; lane < city.network.lanes().size(); ++lane)
        for (LanePlace place{LaneId{lane}}; place.offset < city.network.lane(place.lane).length;
             place.offset += stride)
            eyes.cells_in(Rect::around(city.network.pose_at(place).position, seat_offset))
                .for_each([&](Cell cell) { is_road[eyes.index_of(cell)] = true; });

    std::vector<Cell> cells;
    eyes.cells_in(eyes.bounds()).for_each([&](Cell cell) {
        if (is_road[eyes.index_of(cell)]) cells.push_back(cell);
    });
    return cells;
}

BakedPvs bake_roads(const City& city, PvsMethod method, float range,
                    const std::function<void(float)>& progress) {
    const std::vector<Cell> cells = road_cells(city);
    std::map<std::uint32_t, std::vector<Cell>> by_chunk;
    for (const Cell cell : cells) by_chunk[chunk_of(cell)].push_back(cell);

    BakedPvs baked{method, range, fingerprint_of(city.pvs_scene), {}};
    std::mutex mutex;
    std::size_t done = 0;
    tbb::parallel_for_each(by_chunk, [&](const auto& job) {
        PvsChunk chunk;
        for (const Cell cell : job.second)
            chunk[slot_of(cell)] = work_out(city, cell, method, range);
        std::string packed = pack(chunk);
        const std::scoped_lock lock(mutex);
        baked.chunks[job.first] = std::move(packed);
        done += job.second.size();
        progress(static_cast<float>(done) / static_cast<float>(cells.size()));
    });
    return baked;
}

}  // namespace malecon
