#include <glm/gtc/type_ptr.hpp>
#include <malecon/engine/world.hpp>
#include <malecon/import/load.hpp>
#include <malecon/malecon.h>

struct MaleconPlan {
    malecon::CityPlan city;
    std::vector<malecon::Road> roads;  // yet to be joined
};

struct MaleconWorld {
    malecon::World world;
    std::vector<malecon::View> views{};
    std::vector<MaleconCar> cars{};
    std::vector<MaleconCar> near_player{};
    std::vector<MaleconCar> people{};
};

namespace malecon {
namespace {

thread_local std::array<char, 1024> message{};

MaleconStatus failed(MaleconStatus status, const std::exception& error) {
    std::snprintf(message.data(), message.size(), "%s", error.what());
    return status;
}

/// No exception may reach a caller in C.
template <class Action>
MaleconStatus guarded(std::initializer_list<const void*> needed, Action action) {
    try {
        for (const void* pointer : needed)
            if (pointer == nullptr) throw InputError("A pointer that is needed is null.");
        action();
        return MALECON_OK;
    } catch (const InputError& error) {
        return failed(MALECON_BAD_INPUT, error);
    } catch (const std::bad_alloc& error) {
        return failed(MALECON_NO_MEMORY, error);
    } catch (const std::exception& error) {
        return failed(MALECON_FAULT, error);
    }
}

Ring points_in(const float* xy, std::size_t count) {
    Ring points;
    for (std::size_t i = 0; i < count; ++i) points.push_back(glm::make_vec2(xy + 2 * i));
    return points;
}

MaleconPose for_c(const Pose& pose, float speed) {
    return {{pose.position.x, pose.position.y, pose.position.z}, pose.heading, speed};
}

void for_c(std::span<const Car> cars, std::vector<MaleconCar>& converted) {
    converted.clear();
    for (const Car& car : cars) {
        const VehicleModel& body = car.look.vehicle();
        converted.push_back(
            {static_cast<std::uint32_t>(car.id),
             for_c(car.pose, car.speed),
             {body.length, body.width, body.height},
             body.name.data(),  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal
             car.look.paint,
             (car.lamps.brake ? MALECON_BRAKE_LAMP : 0) |
                 (car.lamps.left ? MALECON_LEFT_INDICATOR : 0) |
                 (car.lamps.right ? MALECON_RIGHT_INDICATOR : 0)});
    }
}

template <class Value>
void change(World& world, Value Settings::*setting, Value value) {
    Settings settings = world.settings();
    settings.*setting = value;
    world.change(settings);
}

}  // namespace
}  // namespace malecon

using namespace malecon;

const char* malecon_message() { return message.data(); }

MaleconStatus malecon_plan_new(int keeps_left, MaleconPlan** plan) {
    return guarded({static_cast<const void*>(plan)}, [&] {
        *plan = new MaleconPlan;
        (*plan)->city.roads.side = keeps_left != 0 ? DrivingSide::left : DrivingSide::right;
    });
}

MaleconStatus malecon_plan_load(const char* name_or_path, MaleconPlan** plan) {
    return guarded({name_or_path, static_cast<const void*>(plan)}, [&] {
        *plan = new MaleconPlan{load_plan(name_or_path), {}};
    });
}

MaleconStatus malecon_plan_add_road(MaleconPlan* plan, const float* xy, size_t point_count,
                                    int lanes_forward, int lanes_backward, float speed_limit) {
    return guarded({plan, xy}, [&] {
        if (!plan->city.roads.roads.empty())
            throw InputError("No road can be added to a plan that was loaded.");
        Road road{.lanes_forward = lanes_forward,
                  .lanes_backward = lanes_backward,
                  .speed_limit = speed_limit};
        for (const glm::vec2 point : points_in(xy, point_count)) road.centre.emplace_back(point, 0);
        plan->roads.push_back(std::move(road));
    });
}

MaleconStatus malecon_plan_add_signal(MaleconPlan* plan, float x, float y) {
    return guarded({plan}, [&] { plan->city.roads.signals.emplace_back(x, y); });
}

MaleconStatus malecon_plan_add_building(MaleconPlan* plan, const float* xy, size_t point_count,
                                        float height) {
    return guarded({plan, xy}, [&] {
        plan->city.buildings.push_back(building_on(points_in(xy, point_count), height));
    });
}

MaleconStatus malecon_plan_set_ground(MaleconPlan* plan, float x, float y, float spacing,
                                      const float* heights, size_t columns, size_t rows) {
    constexpr std::size_t most_samples = 16'384;  // each way
    return guarded({plan, heights}, [&] {
        if (std::max(columns, rows) > most_samples)
            throw InputError("The ground can have 16,384 samples each way at most.");
        plan->city.ground = {
            {{x, y}, spacing, {columns, rows}, {heights, heights + columns * rows}}};
    });
}

void malecon_plan_free(MaleconPlan* plan) { delete plan; }

MaleconStatus malecon_world_new(const MaleconPlan* plan, uint32_t cars, uint64_t seed, float range,
                                MaleconWorld** world) {
    return guarded({plan, static_cast<const void*>(world)}, [&] {
        CityPlan city = plan->city;
        if (!plan->roads.empty()) {
            RoadPlan joined = join_roads(plan->roads);
            city.roads.roads = std::move(joined.roads);
            city.roads.junctions = std::move(joined.junctions);
        }
        *world = new MaleconWorld{World(std::move(city), {.cars = cars}, seed, range)};
    });
}

const char* malecon_world_warning(const MaleconWorld* world, size_t index) {
    if (world == nullptr || index >= world->world.warnings().size()) return nullptr;
    return world->world.warnings()[index].c_str();
}

MaleconStatus malecon_world_start(const MaleconWorld* world, MaleconPose* pose) {
    return guarded({world, pose}, [&] { *pose = for_c(world->world.start(), 0); });
}

MaleconStatus malecon_world_ground(const MaleconWorld* world, float x, float y, float* height) {
    return guarded({world, height}, [&] { *height = world->world.ground_at({x, y}); });
}

MaleconStatus malecon_world_set_cars(MaleconWorld* world, uint32_t cars) {
    return guarded({world}, [&] { change(world->world, &Settings::cars, cars); });
}

MaleconStatus malecon_world_set_people(MaleconWorld* world, uint32_t people) {
    return guarded({world}, [&] { change(world->world, &Settings::people, people); });
}

MaleconStatus malecon_world_set_algorithm(MaleconWorld* world, int tbv, int relocation) {
    return guarded({world}, [&] {
        change(world->world, &Settings::algorithm, {tbv != 0, relocation != 0});
    });
}

MaleconStatus malecon_world_tick(MaleconWorld* world, const MaleconView* views, size_t view_count,
                                 const MaleconPose* player, MaleconScene* scene) {
    return guarded({world, views, scene}, [&] {
        world->views.clear();
        for (const MaleconView& view : std::span(views, view_count))
            world->views.push_back({glm::make_vec3(view.eye), glm::make_vec3(view.forward),
                                    glm::make_vec3(view.up), view.fov_y, view.aspect, view.range});
        std::optional<Car> car;
        if (player != nullptr)
            car = {.pose = {glm::make_vec3(player->position), player->heading},
                   .speed = player->speed};

        const Scene& seen = world->world.tick(world->views, car);
        for_c(seen.cars, world->cars);
        for_c(seen.near_player, world->near_player);
        for_c(seen.people, world->people);
        *scene = {world->cars.data(),        world->cars.size(),    world->near_player.data(),
                  world->near_player.size(), seen.buildings.data(), seen.buildings.size()};
    });
}

MaleconStatus malecon_world_people(const MaleconWorld* world, const MaleconCar** people,
                                   size_t* count) {
    return guarded({world, static_cast<const void*>(people), count}, [&] {
        *people = world->people.data();
        *count = world->people.size();
    });
}

void malecon_world_free(MaleconWorld* world) { delete world; }
