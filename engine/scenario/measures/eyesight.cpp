#include "eyesight.hpp"

#include "city/roads/parking.hpp"
#include "vehicle/cameras.hpp"

namespace malecon {
namespace {

/// Metres forward, left and up from the middle of a footprint.
struct Bulk {
    glm::vec3 least;
    glm::vec3 most;
};

/// A vehicle's body and its cabin, as assets/make_vehicles.py has them. Its windows are dark, and
/// one can see under it. All else is two halves.
std::array<Bulk, 2> bulks_of(Look look) {
    struct Cabin {
        float sill;  // metres up
        float back;  // shares of the length
        float front;
        float inset;  // metres
    };
    constexpr std::array<Cabin, vehicle_models.size()> cabins{{{0.98f, 0.28f, 0.64f, 0.17f},
                                                               {0.93f, 0.23f, 0.66f, 0.17f},
                                                               {0.93f, 0.07f, 0.67f, 0.17f},
                                                               {1.13f, 0.41f, 0.7f, 0.17f},
                                                               {1.22f, 0.02f, 0.79f, 0.14f},
                                                               {0.96f, 0.23f, 0.66f, 0.17f},
                                                               {1.5f, 0.01f, 0.96f, 0.02f},
                                                               {1.45f, 0.01f, 0.99f, 0.1f}}};
    constexpr float clearance = 0.22f;  // metres
    const VehicleModel& model = look.vehicle();
    const Cabin cabin = look.is_vehicle() ? cabins[look.model] : Cabin{model.height / 2, 0, 1, 0};
    const glm::vec2 half = glm::vec2(model.length, model.width) / 2.0f;
    return {{{{-half, look.is_vehicle() ? clearance : 0}, {half, cabin.sill}},
             {{(cabin.back - 0.5f) * model.length, cabin.inset - half.y, cabin.sill},
              {(cabin.front - 0.5f) * model.length, half.y - cabin.inset, model.height}}}};
}

glm::vec3 in_the_world(const Car& car, glm::vec3 own) {
    const glm::vec2 forward = car.pose.forward();
    return car.pose.position +
           glm::vec3(forward * own.x + left_of(forward) * own.y, own.z + car.slope * own.x);
}

/// Of an offset.
glm::vec3 on_axes_of(const Car& car, glm::vec3 offset) {
    const glm::vec2 forward = car.pose.forward();
    const float ahead = glm::dot(glm::vec2(offset), forward);
    return {ahead, cross(forward, offset), offset.z - car.slope * ahead};
}

/// So many to a side in each of its bulks, at two heights. None is quite on the ground.
std::vector<glm::vec3> points_through(const Car& car, int to_a_side) {
    const auto [body, cabin] = bulks_of(car.look);
    const float top = cabin.most.z;
    std::vector<glm::vec3> points;
    for (const auto& [bulk, z] : {std::pair(cabin, top),
                                  {cabin, std::lerp(cabin.least.z, top, 0.3f)},
                                  {body, 0.8f * body.most.z},
                                  {body, 0.15f * top}})
        for (int i = 0; i < to_a_side * to_a_side; ++i) {
            const glm::vec2 share = glm::vec2(glm::ivec2(i % to_a_side, i / to_a_side)) /
                                    static_cast<float>(to_a_side - 1);
            points.push_back(in_the_world(
                car, {glm::mix(glm::vec2(bulk.least), glm::vec2(bulk.most), share), z}));
        }
    return points;
}

std::optional<float> share_to_vehicle(const Car& car, glm::vec3 from, glm::vec3 step) {
    std::optional<float> first;
    for (const auto& [least, most] : bulks_of(car.look))
        if (const std::optional<float> share = share_to_box(
                least, most, on_axes_of(car, from - car.pose.position), on_axes_of(car, step)))
            first = std::min(first.value_or(1), *share);
    return first;
}

/// Its bonnet, doors, roof and pillars, as assets/make_vehicles.py has them.
bool meets_cockpit(glm::vec3 eye, glm::vec3 step) {
    constexpr float sill = 0.97f;  // metres
    constexpr float roof = 1.62f;
    constexpr std::array<Bulk, 5> panels{{{{0.6f, -0.9f, 0}, {1.7f, 0.9f, 1}},
                                          {{1.7f, -0.85f, 0}, {2.3f, 0.85f, 0.94f}},
                                          {{-2.45f, 0.84f, 0}, {0.9f, 0.95f, sill}},
                                          {{-2.45f, -0.92f, 0}, {-1.2f, 0.92f, 1}},
                                          {{-1.1f, -0.8f, roof}, {0.5f, 0.8f, 2}}}};
    /// Metres forward of its foot and of its head, and its depth.
    constexpr std::array<glm::vec3, 3> pillars{
        {{0.88f, 0.45f, 0.05f}, {-0.55f, -0.55f, 0.07f}, {-1.45f, -1.1f, 0.16f}}};
    for (const glm::vec3 hand : {glm::vec3(1), glm::vec3(1, -1, 1)}) {
        for (const auto& [least, most] : panels)
            if (share_to_box(least, most, eye * hand, step * hand)) return true;
        for (const glm::vec3 pillar : pillars) {
            const glm::vec3 rake = glm::vec3(pillar.y - pillar.x, -0.14f, 0) / (roof - sill);
            if (share_to_box({pillar.x, 0.845f, sill}, {pillar.x + pillar.z, 0.9f, roof},
                             eye * hand - rake * (eye.z - sill), step * hand - rake * step.z))
                return true;
        }
    }
    return false;
}

/// `part` is as `ViewLayout::part_of` gives it.
bool is_in_frame(const View& view, glm::vec2 part, glm::vec3 offset) {
    const glm::vec3 right = glm::normalize(glm::cross(view.forward, view.up));
    const float half_height = glm::dot(offset, view.forward) * std::tan(view.fov_y / 2);
    const float across = glm::dot(offset, right) / (half_height * view.aspect);
    return std::abs(glm::dot(offset, glm::cross(right, view.forward))) < half_height &&
           across >= part.x && across <= part.y;
}

}  // namespace

HazardSight Eyesight::look_at(const Car& target, const Viewer& viewer) {
    const VehicleModel& model = target.look.vehicle();
    HazardSight sight{.name = {},
                      .place = target.pose.position + glm::vec3(0, 0, model.height / 2)};
    const glm::vec3 way = sight.place - viewer.driver.views.front().eye;
    const glm::vec2 across = glm::abs(glm::normalize(glm::vec2(on_axes_of(target, way))));
    const float size = std::max(model.height, model.length * across.y + model.width * across.x);
    sight.angle = 2 * std::atan2(size / 2, glm::length(way));

    const std::vector<glm::vec3> points = points_through(target, 4);
    std::array<int, index_of(Obstruction::furniture) + 1> counts{};
    int most = 0;
    for (const glm::vec3 point : points) {
        const Block block = block_of(point, target.id, viewer);
        if (++counts[index_of(block.cover)] <= most || block.cover == Obstruction::none) continue;
        ++most;
        sight.cover = block.cover;
        sight.cover_place = block.place;
    }
    sight.share = static_cast<float>(counts.front()) / static_cast<float>(points.size());
    return sight;
}

bool Eyesight::sees_a_corner(const Car& target, const Viewer& viewer) {
    return std::ranges::any_of(points_through(target, 2), [&](glm::vec3 point) {
        return block_of(point, target.id, viewer).cover == Obstruction::none;
    });
}

Eyesight::Block Eyesight::block_of(glm::vec3 point, CarId target, const Viewer& viewer) {
    Block best{Obstruction::out_of_view, point};
    for (std::size_t i = 0; i < viewer.driver.views.size() && best.cover != Obstruction::none; ++i)
        if (const Block block = block_in(i, point, target, viewer);
            block.cover == Obstruction::none || best.cover == Obstruction::out_of_view)
            best = block;
    return best;
}

Eyesight::Block Eyesight::block_in(std::size_t view, glm::vec3 point, CarId target,
                                   const Viewer& viewer) {
    const DriverState& driver = viewer.driver;
    const View& lens = driver.views[view];
    const glm::vec3 eye = lens.eye + viewer.shift;
    const glm::vec3 step = point - eye;
    if (!is_in_frame(lens, driver.layout.part_of(view), step))
        return {Obstruction::out_of_view, point};
    if (const float visibility = visibility_in(viewer.weather, lens.range);
        glm::length(step) > visibility)
        return {Obstruction::haze, eye + glm::normalize(step) * visibility};
    if (!driver.is_tour && !driver.layout.is_mirror(view) &&
        (driver.is_in_cockpit
             ? meets_cockpit(drivers_eye(city_.network.plan().side), on_axes_of(driver.car, step))
             : share_to_vehicle(driver.car, lens.eye, step) > 0))
        return {Obstruction::own_car, eye};

    Block block{Obstruction::none, point};
    for (const Car& car : viewer.around)
        if (car.id != target && car.look.is_vehicle())
            if (const std::optional<float> share = share_to_vehicle(car, eye, block.place - eye))
                block = {Obstruction::vehicle, glm::mix(eye, block.place, *share)};
    if (block.cover == Obstruction::vehicle) return block;  // whatever else hides it too
    if (!scenery_) scenery_.emplace(city_);
    if (const std::optional<SceneryRays::Hit> hit = scenery_->first_hit(eye, block.place))
        block = {kind_of(*hit), hit->place};
    return block;
}

Obstruction Eyesight::kind_of(const SceneryRays::Hit& hit) const {
    constexpr float on_it = 0.3f;  // metres above the ground
    constexpr float half_a_car = 2.7f;
    constexpr float crown = 0.45f;  // its radius, over the tree's height
    using Kind = StaticObject::Kind;
    const Kind kind = city_.objects[index_of(hit.object)].kind;
    const float rise = city_.ground().rise_of(hit.place);
    if (kind == Kind::building || kind == Kind::structure) return Obstruction::building;
    if (rise < on_it) return Obstruction::ground;
    if (rise < traffic_height / 2 && is_near_parked_car(city_, hit.place, half_a_car))
        return Obstruction::vehicle;
    bool is_tree = kind == Kind::land;
    city_.tree_index.for_each_in(Rect::around(hit.place, grid_cell_size / 2), [&](std::uint32_t i) {
        const Tree& tree = city_.trees[i];
        is_tree =
            is_tree || glm::distance(tree.position, glm::vec2(hit.place)) < crown * tree.height;
    });
    return is_tree ? Obstruction::tree : Obstruction::furniture;
}

}  // namespace malecon
