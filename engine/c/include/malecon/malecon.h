/* Malecón's traffic, for C and for whatever can call C. Link with libmalecon.
 *
 * Metres, seconds and radians; x is east, y north and z up. A plan, a world or a session is for
 * one thread at a time; a city or a snapshot is for any. A call that fails changes nothing, and
 * malecon_message says why.
 *
 * Set the `struct_size` of any struct that has one to its sizeof, whether you fill it in or the
 * library does. Later releases may then add members at its end. */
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
#define MALECON_NO_MEMORY \
    2                   /* after this or the next, a world or a session is good only for freeing */
#define MALECON_FAULT 3 /* within the library */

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
    const MaleconCar* near_player; /* seen or not, for the collisions of all your vehicles */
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
/* What was guessed or dropped, and whether the roads take fewer cars than were asked for; counting
 * from 0, and null past the last. It lasts as the world does. */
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

/* ---- Cities. One never changes, and any number of worlds and sessions share it and its PVS. ----
 */

typedef struct MaleconCity MaleconCity;

#define MALECON_NO_LANE UINT32_MAX

typedef struct MaleconSource {
    size_t struct_size;
    const char* name; /* a built-in city; or the path of a map, a town, a scenario or a recording */
    const char* terrain; /* an elevation file, or null */
    const char* style;   /* a style's name or file; null goes by the place */
    int has_parked_cars;
} MaleconSource;

typedef struct MaleconCityInfo {
    size_t struct_size;
    uint32_t lane_count; /* all three are numbered from 0 */
    uint32_t light_count;
    uint32_t object_count;
    float least[2]; /* the corners of its ground */
    float most[2];
    int keeps_left;
    const char* credit; /* to be shown with any picture of it; it lasts as the city does */
} MaleconCityInfo;

/* A lane of a road, or a turn that leads across a junction from one such lane to another. */
typedef struct MaleconLane {
    size_t struct_size;
    int is_turn;
    int has_traffic; /* a lane that leads nowhere has none, and no exits */
    float length;
    float width;
    float speed_limit;
    float stop_line;   /* metres along it, where cars wait for its junction */
    uint32_t junction; /* where it ends, or that it crosses */
    uint32_t left;     /* the lanes beside it that go the same way, or MALECON_NO_LANE */
    uint32_t right;
    const uint32_t* exits;
    size_t exit_count;
    const float* centre; /* x, y and z of each point */
    size_t point_count;
    const char* road_name;
} MaleconLane;

typedef struct MaleconLanePosition {
    size_t struct_size;
    uint32_t lane;    /* MALECON_NO_LANE if none is near enough */
    float along;      /* metres from its start */
    float left;       /* metres from its middle */
    MaleconPose pose; /* of its middle there */
} MaleconLanePosition;

/* Each turn at a junction with lights has one of its own. */
typedef struct MaleconLight {
    size_t struct_size;
    uint32_t turn; /* the lane by which it is read and set */
    uint32_t from; /* the lane that waits for it */
    uint32_t junction;
    MaleconPose stop_line;
} MaleconLight;

#define MALECON_RUNNING (-1) /* by its own clock */
#define MALECON_GREEN 0
#define MALECON_AMBER 1
#define MALECON_RED 2

/* Three vertices to a triangle, anticlockwise from outside. */
typedef struct MaleconMesh {
    size_t struct_size;
    size_t vertex_count;
    const float* positions; /* three numbers to a vertex, as in the next two */
    const float* normals;
    const uint8_t* colours; /* red, green and blue */
} MaleconMesh;

MaleconStatus malecon_city_open(const MaleconSource* source, MaleconCity** city);
/* It keeps nothing of `plan`. */
MaleconStatus malecon_city_new(const MaleconPlan* plan, MaleconCity** city);
/* What was guessed or dropped, counting from 0; null past the last. It lasts as the city does. */
const char* malecon_city_warning(const MaleconCity* city, size_t index);
MaleconStatus malecon_city_info(const MaleconCity* city, MaleconCityInfo* info);
/* On a lane with traffic, by chance. */
MaleconStatus malecon_city_start(const MaleconCity* city, uint64_t seed, MaleconPose* pose);
/* What these three point to is valid until this thread next calls the same function. A route is the
 * quickest, with both its ends, and has no lanes if there is none. The objects are all that stands
 * still, the ground included; each mesh is made afresh, so keep a copy. */
MaleconStatus malecon_city_lane(const MaleconCity* city, uint32_t id, MaleconLane* lane);
MaleconStatus malecon_city_route(const MaleconCity* city, uint32_t from, uint32_t to,
                                 const uint32_t** lanes, size_t* count);
MaleconStatus malecon_city_mesh(const MaleconCity* city, uint32_t object, MaleconMesh* mesh);
/* Past either end of the lane, that of the end. */
MaleconStatus malecon_city_pose_on(const MaleconCity* city, uint32_t lane, float metres,
                                   MaleconPose* pose);
/* That which best fits a car at `pose`: near, and heading much the same way. */
MaleconStatus malecon_city_nearest_lane(const MaleconCity* city, const MaleconPose* pose,
                                        float within, MaleconLanePosition* position);
MaleconStatus malecon_city_light(const MaleconCity* city, uint32_t index, MaleconLight* light);
MaleconStatus malecon_city_ground(const MaleconCity* city, float x, float y, float* height);
/* The share of the way from one point to another, each x, y and z, at which a line first meets a
 * mesh; infinite if it is clear. Road users are not in its way. */
MaleconStatus malecon_city_first_hit(const MaleconCity* city, const float* from, const float* to,
                                     float* share);
/* Its worlds and sessions go on without it. */
void malecon_city_free(MaleconCity* city);

/* ---- What worlds and sessions have in common. ---- */

/* Have malecon_city_options fill it in, and then change what you like. */
typedef struct MaleconOptions {
    size_t struct_size;
    uint64_t seed;
    uint32_t cars;
    uint32_t people;
    int tbv;
    int relocation;
    float range;        /* of the views; buildings hide nothing from a longer one */
    float sensor_range; /* nothing appears or vanishes so near to any of your vehicles */
    int keeps_history;  /* as snapshots and malecon_session_save need */
    /* The rest are for a session. */
    float aspect; /* of its view */
    int is_in_cockpit;
    int autopilot;
    int measures;             /* as its summary needs; a scenario or a file has them anyway */
    const MaleconPose* start; /* or null; its speed is not used */
    const char* recording;    /* the path of a .drive file to write, or null */
    const char* log;          /* the same for a CSV of the driver's measures */
} MaleconOptions;

/* A vehicle or an obstacle of yours, which the traffic heeds. You move it and draw it. */
typedef struct MaleconBody {
    size_t struct_size;
    uint32_t id; /* of your choosing, below 1,000,000 */
    MaleconPose pose;
    float size[3];   /* length, width and height, each up to 200 m */
    float curvature; /* of its path: radians a metre, to the left */
    uint32_t lamps;
    int is_obstacle; /* it is there to stay, and keeps no traffic awake around it */
} MaleconBody;

typedef struct MaleconSnapshot MaleconSnapshot;

/* Those that suit the city, or that its scenario or recording asks for. */
MaleconStatus malecon_city_options(const MaleconCity* city, MaleconOptions* options);
void malecon_snapshot_free(MaleconSnapshot* snapshot);

/* ---- More of worlds. ---- */

/* It has the city's traffic, and nothing of any scenario or recording. */
MaleconStatus malecon_world_open(const MaleconCity* city, const MaleconOptions* options,
                                 MaleconWorld** world);
/* The city's objects that any view of the last tick may show. They are valid until the next. */
MaleconStatus malecon_world_objects(const MaleconWorld* world, const uint32_t** objects,
                                    size_t* count);
/* Replaces them all from the next tick on. `bodies` may be null if there are none. */
MaleconStatus malecon_world_set_bodies(MaleconWorld* world, const MaleconBody* bodies,
                                       size_t count);
/* What the light of a turn showed on the last tick, and what it is to show from the next. */
MaleconStatus malecon_world_light(const MaleconWorld* world, uint32_t turn, int* light);
MaleconStatus malecon_world_hold_light(MaleconWorld* world, uint32_t turn, int light);
/* Begins again from before the first tick, with the options that it was made with. */
MaleconStatus malecon_world_reset(MaleconWorld* world, uint64_t seed);
/* After a restore, the same calls give the same scenes as they did. It takes as long as the ticks
 * up to the snapshot did. Any world can restore any world's. */
MaleconStatus malecon_world_snapshot(const MaleconWorld* world, MaleconSnapshot** snapshot);
MaleconStatus malecon_world_restore(MaleconWorld* world, const MaleconSnapshot* snapshot);

/* ---- Sessions: a whole drive, with our car and camera, and any scenario or recording. ---- */

typedef struct MaleconSession MaleconSession;

typedef struct MaleconControls {
    size_t struct_size;
    float throttle; /* from 0 to 1 */
    float brake;    /* from 0 to 1; held at a standstill it reverses, unless `has_pedals` */
    float steering; /* from -1, full right, to 1, full left */
    float look;     /* radians to the left */
    int handbrake;
    int has_wheel;  /* or else the lock shrinks with speed, for keys and sticks */
    int has_pedals; /* or else the car helps, as keys are all or nothing */
    int shift;      /* 1 up or -1 down, once */
    uint32_t lamps; /* the indicators */
    int presses_button;
} MaleconControls;

/* What it points to is valid until the session next changes. */
typedef struct MaleconFrame {
    size_t struct_size;
    uint32_t tick;
    int is_over; /* its scenario has ended, or its recording has run out */
    MaleconCar player;
    float impact; /* metres a second that a collision took from it on this tick */
    const MaleconView* views;
    size_t view_count;
    const MaleconCar* cars; /* these four are what to draw, but for the player and your bodies */
    size_t car_count;
    const MaleconCar* people;
    size_t person_count;
    const MaleconCar* props; /* a scenario's cones, barriers and the like */
    size_t prop_count;
    const uint32_t* objects;
    size_t object_count;
    const MaleconCar* near_player; /* seen or not; your bodies have ids 20,000,000 higher here */
    size_t near_player_count;
} MaleconFrame;

/* Of the drive so far. A measure that there has been no occasion for is not a number. */
typedef struct MaleconSummary {
    size_t struct_size;
    float seconds;
    float metres;
    float top_speed;
    float least_headway; /* seconds, as is the next */
    float least_time_to_collision;
    float lane_deviation; /* metres */
    uint32_t collisions;
    uint32_t red_lights;
    uint32_t hazards_seen;
    float reaction_time; /* seconds, to the last of those */
} MaleconSummary;

MaleconStatus malecon_session_open(const MaleconCity* city, const MaleconOptions* options,
                                   MaleconSession** session);
/* Advances by 1/60 s. With null `controls`, nothing is touched. */
MaleconStatus malecon_session_tick(MaleconSession* session, const MaleconControls* controls);
MaleconStatus malecon_session_frame(MaleconSession* session, MaleconFrame* frame);
MaleconStatus malecon_session_summary(const MaleconSession* session, MaleconSummary* summary);
/* These seven are as a world's. A reset or a restore first completes the session's files. */
const char* malecon_session_warning(const MaleconSession* session, size_t index);
MaleconStatus malecon_session_set_bodies(MaleconSession* session, const MaleconBody* bodies,
                                         size_t count);
MaleconStatus malecon_session_light(const MaleconSession* session, uint32_t turn, int* light);
MaleconStatus malecon_session_hold_light(MaleconSession* session, uint32_t turn, int light);
MaleconStatus malecon_session_reset(MaleconSession* session, uint64_t seed);
MaleconStatus malecon_session_snapshot(const MaleconSession* session, MaleconSnapshot** snapshot);
MaleconStatus malecon_session_restore(MaleconSession* session, const MaleconSnapshot* snapshot);
/* Writes the drive so far as a .drive file. */
MaleconStatus malecon_session_save(const MaleconSession* session, const char* path);
/* Completes its files. If this is left to malecon_session_free, a failure goes unreported. */
MaleconStatus malecon_session_finish(MaleconSession* session);
void malecon_session_free(MaleconSession* session);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
