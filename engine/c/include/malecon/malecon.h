/* Malecón's traffic, for C and for whatever can call C. Link with libmalecon.
 *
 * Metres, seconds and radians; x is east, y north and z up. A plan or a world is for one thread at
 * a time. A call that fails changes nothing, and malecon_message says why. */
#ifndef MALECON_H
#define MALECON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef int32_t MaleconStatus;
#define MALECON_OK 0
#define MALECON_BAD_INPUT \
    1 /* a null pointer, a value out of range, or a file that cannot be used */
#define MALECON_NO_MEMORY 2 /* after this or the next, a world is good only for freeing */
#define MALECON_FAULT 3     /* within the library */

/* Of this thread's last call that failed, in UTF-8. It is valid until the next that does. */
const char* malecon_message(void);

typedef struct MaleconPlan MaleconPlan;
typedef struct MaleconWorld MaleconWorld;

typedef struct MaleconView {
    float eye[3];
    float forward[3]; /* of unit length */
    float up[3];
    float fov_y;
    float aspect; /* width over height */
    float range;  /* at which your haze hides everything */
} MaleconView;

typedef struct MaleconPose {
    float position[3]; /* of the middle of a car's footprint */
    float heading;     /* anticlockwise from east */
    float speed;
} MaleconPose;

#define MALECON_BRAKE_LAMP 1u
#define MALECON_LEFT_INDICATOR 2u
#define MALECON_RIGHT_INDICATOR 4u

typedef struct MaleconCar {
    uint32_t id;
    MaleconPose pose;
    float size[3];     /* length, width and height: draw nothing larger */
    const char* model; /* such as "taxi" or "bus"; always valid */
    uint32_t paint;    /* any number, to pick a colour by */
    uint32_t lamps;
} MaleconCar;

/* What to draw. It is valid until the world's next tick. */
typedef struct MaleconScene {
    const MaleconCar* cars; /* for all views, each once; without the player's */
    size_t car_count;
    const MaleconCar* near_player; /* seen or not, for the player's collisions */
    size_t near_player_count;
    const uint32_t* buildings; /* that any view may show, numbered from 0 in the order added */
    size_t building_count;
} MaleconScene;

/* An empty plan; its traffic keeps to the right unless `keeps_left` is other than 0. */
MaleconStatus malecon_plan_new(int keeps_left, MaleconPlan** plan);
/* A built-in city by its name, or a map by its path. No road can be added to it. */
MaleconStatus malecon_plan_load(const char* name_or_path, MaleconPlan** plan);
/* `xy` holds x and y for each point. Roads meet wherever they share a point. */
MaleconStatus malecon_plan_add_road(MaleconPlan* plan, const float* xy, size_t point_count,
                                    int lanes_forward, int lanes_backward, float speed_limit);
/* Puts lights on the meeting of streets nearest to a place. */
MaleconStatus malecon_plan_add_signal(MaleconPlan* plan, float x, float y);
/* It hides what is behind it, so you must draw it opaque and no smaller. */
MaleconStatus malecon_plan_add_building(MaleconPlan* plan, const float* xy, size_t point_count,
                                        float height);
/* Puts the city among hills; without it the ground is flat, at height 0. `heights` holds `rows` of
 * `columns` samples, `spacing` metres apart, from the south-west one at `x` and `y`. */
MaleconStatus malecon_plan_set_ground(MaleconPlan* plan, float x, float y, float spacing,
                                      const float* heights, size_t columns, size_t rows);
void malecon_plan_free(MaleconPlan* plan);

/* It keeps nothing of `plan`. Buildings hide cars only from views whose range is at most `range`.
 */
MaleconStatus malecon_world_new(const MaleconPlan* plan, uint32_t cars, uint64_t seed, float range,
                                MaleconWorld** world);
/* What was guessed or dropped, counting from 0; null past the last. It lasts as the world does. */
const char* malecon_world_warning(const MaleconWorld* world, size_t index);
/* A place on a lane for the player to begin at. */
MaleconStatus malecon_world_start(const MaleconWorld* world, MaleconPose* pose);
/* The height of the ground, once it is cut and filled to meet the roads. It hides what is behind
 * it, so you must draw it no lower. Its triangles have their corners at multiples of 2 m. */
MaleconStatus malecon_world_ground(const MaleconWorld* world, float x, float y, float* height);
/* All three take effect out of sight. TBV and relocation are on at first, and there are no people.
 */
MaleconStatus malecon_world_set_cars(MaleconWorld* world, uint32_t cars);
MaleconStatus malecon_world_set_people(MaleconWorld* world, uint32_t people);
MaleconStatus malecon_world_set_algorithm(MaleconWorld* world, int tbv, int relocation);
/* Advances by 1/60 s. No car appears, vanishes or jumps in any view; the first is the driver's.
 * Traffic heeds the `player`, a car of 5.1 by 1.95 m, unless that is null. */
MaleconStatus malecon_world_tick(MaleconWorld* world, const MaleconView* views, size_t view_count,
                                 const MaleconPose* player, MaleconScene* scene);
/* Those to draw for the last tick, on foot and on bicycles, with ids of their own. They are valid
 * until the next. */
MaleconStatus malecon_world_people(const MaleconWorld* world, const MaleconCar** people,
                                   size_t* count);
void malecon_world_free(MaleconWorld* world);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
