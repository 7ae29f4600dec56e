#include <glm/gtc/type_ptr.hpp>

#include "calls.hpp"

using namespace malecon;

struct MaleconWorld {
    World world;
    std::vector<View> views{};
    std::vector<MaleconCar> cars{};
    std::vector<MaleconCar> near_player{};
    mutable std::vector<MaleconCar> people{};
    mutable Texts warnings{};
};

namespace {

template <class Value>
void change(World& world, Value Settings::*setting, Value value) {
    Settings settings = world.settings();
    settings.*setting = value;
    world.change(settings);
}

}  // namespace

MaleconStatus malecon_world_new(const MaleconPlan* plan, uint32_t cars, uint64_t seed, float range,
                                MaleconWorld** world) {
    return guarded({{"plan", plan}, {"world", world}}, [&] {
        *world = new MaleconWorld{World(plan->whole(), {.cars = cars}, seed, range)};
    });
}

MaleconStatus malecon_world_open(const MaleconCity* city, const MaleconOptions* options,
                                 MaleconWorld** world) {
    return guarded({{"city", city}, {"options", options}, {"world", world}}, [&] {
        const SessionOptions given = from_c(options, city->stage);
        *world = new MaleconWorld{
            World(city->stage.map(),
                  {given.settings, given.seed, given.seat.lens.range, given.keeps_history})};
    });
}

const char* malecon_world_warning(const MaleconWorld* world, size_t index) {
    const char* warning = nullptr;
    guarded({{"world", world}},
            [&] { warning = world->warnings.at(world->world.warnings(), index); });
    return warning;
}

MaleconStatus malecon_world_start(const MaleconWorld* world, MaleconPose* pose) {
    return guarded({{"world", world}, {"pose", pose}},
                   [&] { *pose = for_c(world->world.start()); });
}

MaleconStatus malecon_world_ground(const MaleconWorld* world, float x, float y, float* height) {
    return guarded({{"world", world}, {"height", height}}, [&] {
        *height = world->world.ground_at({x, y});
    });
}

MaleconStatus malecon_world_set_cars(MaleconWorld* world, uint32_t cars) {
    return guarded({{"world", world}}, [&] { change(world->world, &Settings::cars, cars); });
}

MaleconStatus malecon_world_set_people(MaleconWorld* world, uint32_t people) {
    return guarded({{"world", world}}, [&] { change(world->world, &Settings::people, people); });
}

MaleconStatus malecon_world_set_algorithm(MaleconWorld* world, int tbv, int relocation) {
    return guarded({{"world", world}}, [&] {
        change(world->world, &Settings::algorithm, {tbv != 0, relocation != 0});
    });
}

MaleconStatus malecon_world_tick(MaleconWorld* world, const MaleconView* views, size_t view_count,
                                 const MaleconPose* player, MaleconScene* scene) {
    return guarded({{"world", world}, {"views", views}, {"scene", scene}}, [&] {
        world->views.clear();
        for (const MaleconView& view : std::span(views, view_count))
            world->views.push_back({glm::make_vec3(view.eye), glm::make_vec3(view.forward),
                                    glm::make_vec3(view.up), view.fov_y, view.aspect, view.range});
        std::optional<Car> car;
        if (player != nullptr) car = {.pose = from_c(*player), .speed = player->speed};

        const Scene& seen = world->world.tick(world->views, car);
        for_c(seen.cars, world->cars);
        for_c(seen.near_player, world->near_player);
        *scene = {world->cars.data(),        world->cars.size(),    world->near_player.data(),
                  world->near_player.size(), seen.buildings.data(), seen.buildings.size()};
    });
}

MaleconStatus malecon_world_people(const MaleconWorld* world, const MaleconCar** people,
                                   size_t* count) {
    return guarded({{"world", world}, {"people", people}, {"count", count}}, [&] {
        for_c(world->world.scene().people, world->people);
        *people = world->people.data();
        *count = world->people.size();
    });
}

MaleconStatus malecon_world_objects(const MaleconWorld* world, const uint32_t** objects,
                                    size_t* count) {
    return guarded({{"world", world}, {"objects", objects}, {"count", count}}, [&] {
        *objects = numbers_of(world->world.scene().objects);
        *count = world->world.scene().objects.size();
    });
}

MaleconStatus malecon_world_set_bodies(MaleconWorld* world, const MaleconBody* bodies,
                                       size_t count) {
    return guarded({{"world", world}}, [&] { world->world.set_bodies(from_c(bodies, count)); });
}

MaleconStatus malecon_world_light(const MaleconWorld* world, uint32_t turn, int* light) {
    return guarded({{"world", world}, {"light", light}},
                   [&] { *light = static_cast<int>(world->world.light_of(LaneId{turn})); });
}

MaleconStatus malecon_world_hold_light(MaleconWorld* world, uint32_t turn, int light) {
    return guarded({{"world", world}},
                   [&] { world->world.hold_light(LaneId{turn}, light_from_c(light)); });
}

MaleconStatus malecon_world_reset(MaleconWorld* world, uint64_t seed) {
    return guarded({{"world", world}}, [&] { world->world.reset(seed); });
}

MaleconStatus malecon_world_snapshot(const MaleconWorld* world, MaleconSnapshot** snapshot) {
    return guarded({{"world", world}, {"snapshot", snapshot}},
                   [&] { *snapshot = new MaleconSnapshot{world->world.snapshot()}; });
}

MaleconStatus malecon_world_restore(MaleconWorld* world, const MaleconSnapshot* snapshot) {
    return guarded({{"world", world}, {"snapshot", snapshot}},
                   [&] { world->world.restore(past_in<World>(*snapshot)); });
}

void malecon_world_free(MaleconWorld* world) { delete world; }
