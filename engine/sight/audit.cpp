#include "audit.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <mutex>
#include <numbers>

#include "baking.hpp"
#include "city/roads/structures.hpp"

namespace malecon {
namespace {

bool crosses(const Box& box, glm::vec3 from, glm::vec3 to) {
    const glm::vec3 low = (glm::vec3(box.ground.min, box.bottom) - from) / (to - from);
    const glm::vec3 high = (glm::vec3(box.ground.max, box.top) - from) / (to - from);
    const glm::vec3 enters = glm::min(low, high);
    const glm::vec3 leaves = glm::max(low, high);
    return std::max({enters.x, enters.y, enters.z, 0.0f}) <
           std::min({leaves.x, leaves.y, leaves.z, 1.0f});
}

class CellAuditor {
public:
    CellAuditor(const City& city, const PvsCell& cell, glm::vec2 middle, float range)
        : city_(city), cell_(cell), range_(range), ground_(city.grid) {
        for (const PvsCell::Ground& ground : cell.ground) ground_.add(ground.cell, ground.patches);
        for (std::uint32_t i = 0; i < city.objects.size(); ++i) {
            const StaticObject& object = city.objects[i];
            const float distance = object.bounds.ground.distance_to(middle);
            const bool is_building = object.kind == StaticObject::Kind::building;
            if (is_building && distance <= range) buildings_.push_back(ObjectId{i});
            if (is_building || distance > range + pvs_cell_size || keeps(ObjectId{i})) continue;
            if (object.kind != StaticObject::Kind::structure) {
                hidden_boxes_.push_back(object.bounds);
                continue;
            }
            for (const Slab& slab : slabs_of(city, RoadId{object.index}))
                hidden_boxes_.push_back(
                    {slab.ground(), slab.bottom(), slab.top() + parapet_height});
        }
    }

    void cast_from(glm::vec3 eye, Random& random) {
        const glm::vec3 aim = buildings_.empty() || random.chance(0.5f)
                                  ? near_the_ground(eye, random)
                                  : on_a_building(random);
        if (aim == eye) return;
        const glm::vec3 far = eye + glm::normalize(aim - eye) * range_;
        const glm::vec3 end = glm::mix(eye, far, city_.ground().first_hit(eye, far).value_or(1));
        const std::optional<Hit> hit = first_hit(city_, eye, end);
        const glm::vec3 reached = hit ? glm::mix(eye, end, hit->share) : end;
        if (hit) reached_.push_back(hit->building);

        ++audit_.sight_lines;
        if ((hit && !keeps(hit->building)) || passes_hidden_ground(eye, reached) ||
            std::ranges::any_of(hidden_boxes_,
                                [&](const Box& box) { return crosses(box, eye, reached); }))
            ++audit_.wrongly_hidden;
    }

    PvsAudit finish() {
        std::ranges::sort(reached_);
        audit_.buildings_in_range = buildings_.size();
        for (const ObjectId building : buildings_) {
            audit_.buildings_kept += keeps(building) ? 1 : 0;
            audit_.buildings_reached += std::ranges::binary_search(reached_, building) ? 1 : 0;
        }
        return audit_;
    }

private:
    bool keeps(ObjectId object) const { return std::ranges::binary_search(cell_.objects, object); }

    glm::vec3 near_the_ground(glm::vec2 eye, Random& random) const {
        const glm::vec2 way = Pose{{}, random.between(0, 2 * std::numbers::pi_v<float>)}.forward();
        const glm::vec2 place = eye + way * random.between(0, range_);
        return {place, city_.ground().at(place) + random.between(0, traffic_height)};
    }

    /// Most often near the top, which is the last of it to be hidden.
    glm::vec3 on_a_building(Random& random) const {
        const std::vector<Solid>& solids =
            city_.buildings[index_of(random.one_of(buildings_))].solids;
        const Solid& solid = solids[random.below(solids.size())];
        const Ring& ring = solid.footprint.rings.front();
        const std::size_t corner = random.below(ring.size());
        return {glm::mix(ring[corner], ring[(corner + 1) % ring.size()], random.unit()),
                glm::mix(solid.top, solid.base, std::pow(random.unit(), 4.0f))};
    }

    /// How high traffic reaches at a place within the grid.
    float traffic_top_at(glm::vec2 place) const {
        const Cell cell = city_.grid.cell_at(place);
        if (city_.ground().is_flat()) return city_.pvs_scene.traffic_top(cell);
        const Cell patch = PatchRect::fine(city_.grid, {place, place}).first % patches_per_side;
        return city_.pvs_scene.relief_of(city_.pvs_scene.tile(cell))
            .traffic_tops[patch.y * patches_per_side + patch.x];
    }

    bool passes_hidden_ground(glm::vec3 from, glm::vec3 to) const {
        constexpr float stride = 2;  // metres
        const int steps = 1 + static_cast<int>(glm::distance(from, to) / stride);
        for (int i = 1; i <= steps; ++i) {
            const glm::vec3 point =
                glm::mix(from, to, static_cast<float>(i) / static_cast<float>(steps));
            if (city_.grid.contains(city_.grid.cell_at(point)) &&
                !ground_.touches(PatchRect::fine(city_.grid, Rect::around(point, 0))) &&
                point.z <= traffic_top_at(point))
                return true;
        }
        return false;
    }

    const City& city_;
    const PvsCell& cell_;
    float range_;
    PatchSet ground_;
    std::vector<ObjectId> buildings_;
    std::vector<Box> hidden_boxes_;
    std::vector<ObjectId> reached_;
    PvsAudit audit_;
};

}  // namespace

void PvsAudit::operator+=(const PvsAudit& other) {
    sight_lines += other.sight_lines;
    wrongly_hidden += other.wrongly_hidden;
    buildings_in_range += other.buildings_in_range;
    buildings_kept += other.buildings_kept;
    buildings_reached += other.buildings_reached;
}

PvsAudit audit_cell(const City& city, Cell cell, const PvsCell& kept, float range, int lines,
                    Random& random) {
    constexpr float lowest_eye = 0.1f;  // metres; one on the ground sees none of it
    const Rect square = city.pvs_scene.eye_grid().rect_of(cell);
    const auto share = [&] { return glm::clamp(random.between(-0.3f, 1.3f), 0.0f, 1.0f); };
    CellAuditor auditor(city, kept, square.centre(), range);
    for (int i = 0; i < lines; ++i) {
        const glm::vec2 place = glm::mix(square.min, square.max, glm::vec2{share(), share()});
        const glm::vec2 band(city.ground().at(place) + lowest_eye,
                             city.pvs_scene.highest_eye(cell));
        const glm::vec3 eye(place, glm::mix(band.x, band.y, share()));
        if (band.x < band.y && !is_in_building(city, eye)) auditor.cast_from(eye, random);
    }
    return auditor.finish();
}

PvsAudit audit_roads(const City& city, PvsMethod method, float range, std::uint64_t seed,
                     const std::function<void(float)>& progress) {
    constexpr std::size_t cells_audited = 100;
    constexpr int lines_per_cell = 20'000;
    const std::vector<Cell> cells = road_cells(city);
    PvsAudit total;
    std::size_t done = 0;
    std::mutex mutex;
    tbb::parallel_for(std::size_t{0}, cells_audited, [&](std::size_t i) {
        Random random(seed, i);
        const Cell cell = random.one_of(cells);
        const PvsAudit audit = audit_cell(city, cell, pvs_cell(city, cell, method, range), range,
                                          lines_per_cell, random);
        const std::scoped_lock lock(mutex);
        total += audit;
        progress(static_cast<float>(++done) / cells_audited);
    });
    return total;
}

}  // namespace malecon
