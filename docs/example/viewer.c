/* Draws a map, its lights, its traffic, its people and two cars of our own, with nothing but the C
 * interface. Each of ours follows a route, and has one half of the picture.
 *
 *     viewer CITY PICTURE.ppm [SECONDS] [SEED] */
#include <malecon/malecon.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "canvas.h"

enum { OURS = 2, LONGEST_ROUTE = 256 };
static const float range = 400;

typedef struct Ours {
    MaleconBody body;
    uint32_t route[LONGEST_ROUTE];
    size_t lanes; /* in the route */
    size_t at;    /* which of them it is on */
    float along;
} Ours;

static void check(MaleconStatus status) {
    if (status == MALECON_OK) return;
    fprintf(stderr, "%s\n", malecon_message());
    exit(1);
}

static MaleconLane lane_of(const MaleconCity* city, uint32_t id) {
    MaleconLane lane = {.struct_size = sizeof lane};
    check(malecon_city_lane(city, id, &lane));
    return lane;
}

static MaleconLanePosition place_by_chance(const MaleconCity* city, uint64_t seed) {
    MaleconPose pose;
    MaleconLanePosition place = {.struct_size = sizeof place};
    check(malecon_city_start(city, seed, &pose));
    check(malecon_city_nearest_lane(city, &pose, 10, &place));
    return place;
}

static void set_out(const MaleconCity* city, uint64_t seed, Ours* car) {
    const MaleconLanePosition start = place_by_chance(city, seed);
    const uint32_t* route = NULL;
    check(malecon_city_route(city, start.lane, place_by_chance(city, seed + 100).lane, &route,
                             &car->lanes));
    if (car->lanes > LONGEST_ROUTE) car->lanes = LONGEST_ROUTE;
    memcpy(car->route, route, car->lanes * sizeof *route);
    if (car->lanes == 0) car->route[car->lanes++] = start.lane;
    car->along = start.along;
    car->body.pose = start.pose;
}

/* Metres that it can go before a red light, the end of its route, or a car ahead. */
static float room_for(const MaleconCity* city, const MaleconWorld* world, const MaleconScene* scene,
                      const Ours* car) {
    const MaleconLane lane = lane_of(city, car->route[car->at]);
    const MaleconPose* pose = &car->body.pose;
    const float to_line = lane.stop_line - car->along - car->body.size[0] / 2;
    int light = MALECON_GREEN; /* as it stays for a lane that has none */
    if (car->at + 1 < car->lanes) malecon_world_light(world, car->route[car->at + 1], &light);
    float room =
        car->at + 1 == car->lanes || (light == MALECON_RED && to_line > -1) ? to_line : 100;
    for (size_t i = 0; i < scene->near_player_count; ++i) {
        const MaleconCar* other = &scene->near_player[i];
        const float x = other->pose.position[0] - pose->position[0];
        const float y = other->pose.position[1] - pose->position[1];
        const float ahead = x * cosf(pose->heading) + y * sinf(pose->heading);
        if (ahead > 0 && fabsf(y * cosf(pose->heading) - x * sinf(pose->heading)) < 2)
            room = fminf(room, ahead - (other->size[0] + car->body.size[0]) / 2 - 2);
    }
    return fmaxf(room, 0);
}

static void drive(const MaleconCity* city, float room, Ours* car) {
    const MaleconLane lane = lane_of(city, car->route[car->at]);
    const float wanted = fminf(lane.is_turn ? 5 : lane.speed_limit, sqrtf(5 * room));
    const float speed = fminf(car->body.pose.speed + 2.0f / 60, wanted);
    car->along += speed / 60;
    if (car->along > lane.length && car->at + 1 < car->lanes) {
        car->along -= lane.length;
        ++car->at;
    }
    check(malecon_city_pose_on(city, car->route[car->at], car->along, &car->body.pose));
    car->body.pose.speed = speed;
}

static MaleconView view_behind(const MaleconPose* pose) {
    const float east = cosf(pose->heading);
    const float north = sinf(pose->heading);
    return (MaleconView){
        {pose->position[0] - 9 * east, pose->position[1] - 9 * north, pose->position[2] + 2.8f},
        {east, north, 0},
        {0, 0, 1},
        0.9f,
        (float)CANVAS_WIDTH / CANVAS_HEIGHT,
        range};
}

static void draw_scenery(const MaleconCity* city, const MaleconWorld* world) {
    const uint32_t* objects = NULL;
    size_t count = 0;
    check(malecon_world_objects(world, &objects, &count));
    for (size_t i = 0; i < count; ++i) {
        MaleconMesh mesh = {.struct_size = sizeof mesh};
        check(malecon_city_mesh(city, objects[i], &mesh)); /* a real renderer would keep it */
        for (size_t corner = 0; corner < mesh.vertex_count; corner += 3)
            draw_triangle(mesh.positions + 3 * corner, mesh.normals + 3 * corner,
                          mesh.colours + 3 * corner);
    }
}

/* As stop lines in their colours. Returns how many are near the view. */
static size_t draw_lights(const MaleconCity* city, const MaleconWorld* world,
                          const MaleconView* view) {
    static const uint8_t colours[][3] = {{30, 230, 70}, {255, 190, 20}, {255, 30, 30}};
    MaleconCityInfo info = {.struct_size = sizeof info};
    check(malecon_city_info(city, &info));
    size_t drawn = 0;
    for (uint32_t i = 0; i < info.light_count; ++i) {
        MaleconLight light = {.struct_size = sizeof light};
        int shows = 0;
        check(malecon_city_light(city, i, &light));
        const float* place = light.stop_line.position;
        if (hypotf(place[0] - view->eye[0], place[1] - view->eye[1]) > range) continue;
        check(malecon_world_light(world, light.turn, &shows));
        draw_box(&light.stop_line, (float[]){0.4f, 2.8f, 0.25f}, colours[shows]);
        ++drawn;
    }
    return drawn;
}

int main(int argc, char** argv) {
    if (argc < 3) return fputs("Usage: viewer CITY PICTURE.ppm [SECONDS] [SEED]\n", stderr), 2;
    const long ticks = 60 * (argc > 3 ? strtol(argv[3], NULL, 10) : 20);
    const MaleconSource source = {.struct_size = sizeof source, .name = argv[1]};
    MaleconCity* city = NULL;
    check(malecon_city_open(&source, &city));

    MaleconOptions options = {.struct_size = sizeof options};
    check(malecon_city_options(city, &options));
    options.seed = argc > 4 ? strtoull(argv[4], NULL, 10) : 1;
    options.people = 2000;
    options.range = range;
    options.sensor_range = 30;
    MaleconWorld* world = NULL;
    check(malecon_world_open(city, &options, &world));

    Ours ours[OURS] = {
        {.body = {.struct_size = sizeof(MaleconBody), .id = 0, .size = {4.3f, 1.8f, 1.4f}}},
        {.body = {.struct_size = sizeof(MaleconBody), .id = 1, .size = {6.5f, 2.2f, 2.2f}}}};
    MaleconView views[OURS];
    MaleconScene scene = {0};
    for (int i = 0; i < OURS; ++i) set_out(city, OURS * options.seed + i, &ours[i]);
    for (long tick = 0; tick <= ticks || tick == 0; ++tick) {
        MaleconBody bodies[OURS];
        for (int i = 0; i < OURS; ++i) {
            drive(city, room_for(city, world, &scene, &ours[i]), &ours[i]);
            bodies[i] = ours[i].body;
            views[i] = view_behind(&bodies[i].pose);
        }
        check(malecon_world_set_bodies(world, bodies, OURS));
        check(malecon_world_tick(world, views, OURS, NULL, &scene));
    }

    const MaleconCar* people = NULL;
    size_t person_count = 0;
    size_t lights = 0;
    check(malecon_world_people(world, &people, &person_count));
    FILE* file = fopen(argv[2], "wb");
    if (file == NULL) return perror(argv[2]), 1;
    fprintf(file, "P6 %d %d 255\n", CANVAS_WIDTH, OURS * CANVAS_HEIGHT);
    for (int half = 0; half < OURS; ++half) {
        begin_picture(&views[half]);
        draw_scenery(city, world);
        lights += draw_lights(city, world, &views[half]);
        for (size_t i = 0; i < scene.car_count; ++i)
            draw_box(&scene.cars[i].pose, scene.cars[i].size, (uint8_t[]){60, 130, 230});
        for (size_t i = 0; i < person_count; ++i)
            draw_box(&people[i].pose, people[i].size, (uint8_t[]){240, 80, 200});
        for (int i = 0; i < OURS; ++i)
            draw_box(&ours[i].body.pose, ours[i].body.size, (uint8_t[]){255, 150, 30});
        write_picture(file);
    }
    printf("%zu cars, %zu people and %zu lights, and %d cars of our own\n", scene.car_count,
           person_count, lights, OURS);
    malecon_world_free(world);
    malecon_city_free(city);
    return fclose(file) == 0 ? 0 : 1;
}
