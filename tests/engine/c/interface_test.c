#include <math.h>

#include "checks.h"

static const MaleconView eastward = {{10, 0, 1.2f}, {1, 0, 0}, {0, 0, 1}, 1, 1.8f, 600};

/* A figure of eight of two blocks, with a tall house on the near one and a hut behind that. */
static MaleconPlan* small_town(int keeps_left) {
    const float ring[] = {0, 0, 200, 0, 200, 100, 200, 200, 0, 200, 0, 100, 0, 0};
    const float across[] = {0, 100, 200, 100};
    const float clockwise[] = {8, 8, 8, 92, 192, 92, 192, 8, 8, 8};
    const float hut[] = {170, 120, 180, 120, 180, 130};
    MaleconPlan* plan = NULL;
    CHECK(malecon_plan_new(keeps_left, &plan) == MALECON_OK);
    CHECK(malecon_plan_add_road(plan, ring, 7, 1, 1, 12) == MALECON_OK);
    CHECK(malecon_plan_add_road(plan, across, 2, 1, 1, 12) == MALECON_OK);
    CHECK(malecon_plan_add_signal(plan, 200, 100) == MALECON_OK);
    CHECK(malecon_plan_add_building(plan, clockwise, 5, 20) == MALECON_OK);
    CHECK(malecon_plan_add_building(plan, hut, 3, 3) == MALECON_OK);
    return plan;
}

static void cars_pass_on_their_side_and_hidden_things_are_left_out(int keeps_left) {
    MaleconPlan* plan = small_town(keeps_left);
    MaleconWorld* world = NULL;
    CHECK(malecon_world_new(plan, 20, 1, 600, &world) == MALECON_OK);
    malecon_plan_free(plan);

    MaleconScene scene;
    int eastbound = 0;
    for (int tick = 0; tick < 1800; ++tick) {
        CHECK(malecon_world_tick(world, &eastward, 1, NULL, &scene) == MALECON_OK);
        CHECK(scene.building_count == 1 && scene.buildings[0] == 0);
        for (size_t i = 0; i < scene.car_count; ++i) {
            const MaleconCar* car = &scene.cars[i];
            CHECK(car->pose.position[1] < 60 && car->size[0] > 3 && strlen(car->model) >= 3);
            if (car->pose.position[0] < 30 || car->pose.position[0] > 170 ||
                cosf(car->pose.heading) < 0.9f)
                continue;
            ++eastbound;
            CHECK((car->pose.position[1] > 0) == keeps_left);
        }
    }
    CHECK(eastbound > 100);

    CHECK(malecon_world_set_algorithm(world, 0, 0) == MALECON_OK);
    CHECK(malecon_world_set_cars(world, 0) == MALECON_OK);
    for (int tick = 0; tick < 7200; ++tick) malecon_world_tick(world, &eastward, 1, NULL, &scene);
    CHECK(scene.car_count == 0);
    malecon_world_free(world);
}

static void errors_come_as_codes_and_messages(void) {
    MaleconPlan* plan = NULL;
    MaleconWorld* world = NULL;
    CHECK(refused(malecon_plan_new(0, NULL), "null"));
    CHECK(refused(malecon_plan_load("nowhere.osm", &plan), "nowhere.osm cannot be opened"));
    CHECK(malecon_plan_new(0, &plan) == MALECON_OK);
    CHECK(refused(malecon_world_new(plan, 10, 1, 600, &world), "no drivable road"));
    CHECK(refused(malecon_plan_add_building(plan, (float[]){0, 0, 1, 1, 2, 2}, 3, 5),
                  "encloses nothing"));
    CHECK(malecon_plan_add_road(plan, (float[]){0, 0, NAN, 9}, 2, 1, 1, 12) == MALECON_OK);
    CHECK(refused(malecon_world_new(plan, 10, 1, 600, &world), "not a number"));
    CHECK(world == NULL);
    malecon_plan_free(plan);

    CHECK(malecon_plan_load("grid:2", &plan) == MALECON_OK);
    CHECK(refused(malecon_world_new(plan, 10, 1, -1, &world), "range"));
    CHECK(malecon_world_new(plan, 10, 1, 600, &world) == MALECON_OK);
    CHECK(refused(malecon_world_set_cars(world, 4000000000u), "out of range"));
    MaleconScene scene;
    MaleconView in_degrees = eastward;
    in_degrees.fov_y = 60;
    CHECK(refused(malecon_world_tick(world, &in_degrees, 1, NULL, &scene), "radians"));
    CHECK(refused(malecon_world_tick(world, &eastward, 0, NULL, &scene), "one view"));
    MaleconPose start;
    CHECK(malecon_world_start(world, &start) == MALECON_OK);
    CHECK(malecon_world_tick(world, &eastward, 1, &start, &scene) == MALECON_OK);
    malecon_world_free(world);
    malecon_plan_free(plan);
}

static void a_town_with_no_circuit_comes_with_a_warning(void) {
    MaleconPlan* plan = NULL;
    MaleconWorld* world = NULL;
    CHECK(malecon_plan_new(0, &plan) == MALECON_OK);
    CHECK(malecon_plan_add_road(plan, (float[]){200, 0, 400, 0}, 2, 1, 0, 12) == MALECON_OK);
    CHECK(malecon_world_new(plan, 10, 1, 600, &world) == MALECON_OK);
    const char* warning = malecon_world_warning(world, 0);
    CHECK(warning != NULL && strstr(warning, "traffic") != NULL);
    CHECK(malecon_world_warning(world, 1) == NULL);
    malecon_world_free(world);
    malecon_plan_free(plan);
}

static void a_town_stands_on_the_ground_that_it_is_given(void) {
    const float slope[] = {40, 60, 40, 60}; /* it rises 1 in 20 to the east */
    MaleconPlan* plan = small_town(0);
    MaleconWorld* world = NULL;
    float height = -1;
    CHECK(malecon_world_new(plan, 0, 1, 600, &world) == MALECON_OK);
    CHECK(malecon_world_ground(world, 100, 150, &height) == MALECON_OK && height == 0);
    malecon_world_free(world);

    CHECK(malecon_plan_set_ground(plan, -100, -100, 400, NULL, 2, 2) == MALECON_BAD_INPUT);
    CHECK(malecon_plan_set_ground(plan, -100, -100, 400, slope, 2, 2) == MALECON_OK);
    CHECK(malecon_world_new(plan, 0, 1, 600, &world) == MALECON_OK);
    CHECK(malecon_world_ground(world, 100, 150, &height) == MALECON_OK);
    CHECK(fabsf(height - 50) < 0.5f);
    MaleconPose start;
    CHECK(malecon_world_start(world, &start) == MALECON_OK);
    CHECK(fabsf(start.position[2] - (45 + start.position[0] / 20)) < 1);
    malecon_world_free(world);
    malecon_plan_free(plan);
}

static void people_come_only_when_asked_for(void) {
    MaleconPlan* plan = small_town(0);
    MaleconWorld* world = NULL;
    MaleconScene scene;
    const MaleconCar* people = NULL;
    size_t count = 1;
    CHECK(malecon_world_new(plan, 0, 1, 600, &world) == MALECON_OK);
    CHECK(malecon_world_tick(world, &eastward, 1, NULL, &scene) == MALECON_OK);
    CHECK(malecon_world_people(world, &people, &count) == MALECON_OK && count == 0);
    CHECK(malecon_world_set_people(world, 200) == MALECON_OK);
    for (int tick = 0; tick < 3600; ++tick) malecon_world_tick(world, &eastward, 1, NULL, &scene);
    CHECK(malecon_world_people(world, &people, &count) == MALECON_OK && count > 0);
    CHECK(people[0].size[1] < 0.6f && scene.car_count == 0);
    malecon_world_free(world);
    malecon_plan_free(plan);
}

int main(void) {
    people_come_only_when_asked_for();
    a_town_stands_on_the_ground_that_it_is_given();
    a_town_with_no_circuit_comes_with_a_warning();
    cars_pass_on_their_side_and_hidden_things_are_left_out(0);
    cars_pass_on_their_side_and_hidden_things_are_left_out(1);
    errors_come_as_codes_and_messages();
    return 0;
}
