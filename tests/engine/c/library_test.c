/* Cities, sessions, bodies, lights and snapshots. The argument is the project's folder. */
#include <math.h>

#include "checks.h"

#define OK(call) CHECK((call) == MALECON_OK)

static MaleconCity* city_named(const char* name) {
    const MaleconSource source = {.struct_size = sizeof source, .name = name};
    MaleconCity* city = NULL;
    OK(malecon_city_open(&source, &city));
    return city;
}

static MaleconOptions options_of(const MaleconCity* city) {
    MaleconOptions options = {.struct_size = sizeof options};
    OK(malecon_city_options(city, &options));
    return options;
}

static void a_city_answers_questions(const MaleconCity* city) {
    MaleconCityInfo info = {.struct_size = sizeof info};
    MaleconLight light = {.struct_size = sizeof light};
    MaleconLane lane = {.struct_size = sizeof lane};
    MaleconLanePosition position = {.struct_size = sizeof position};
    OK(malecon_city_info(city, &info));
    OK(malecon_city_light(city, info.light_count - 1, &light));
    OK(malecon_city_lane(city, light.from, &lane));
    CHECK(!lane.is_turn && lane.exits[0] <= light.turn &&
          light.turn <= lane.exits[lane.exit_count - 1]);
    OK(malecon_city_nearest_lane(city, &light.stop_line, 5, &position));
    CHECK(fabsf(position.left) < 0.01f);
    OK(malecon_city_nearest_lane(city, &(MaleconPose){{9000, 0, 0}, 0, 0}, 5, &position));
    CHECK(position.lane == MALECON_NO_LANE);

    const uint32_t* route = NULL;
    size_t count = 0;
    OK(malecon_city_route(city, light.from, light.turn, &route, &count));
    CHECK(count == 2 && route[0] == light.from && route[1] == light.turn);

    MaleconMesh mesh = {.struct_size = sizeof mesh};
    OK(malecon_city_mesh(city, 0, &mesh));
    CHECK(mesh.vertex_count >= 24 && mesh.vertex_count % 3 == 0);
    const float* road = light.stop_line.position;
    float share = 0;
    OK(malecon_city_first_hit(city, (float[]){road[0], road[1], road[2] + 1},
                              (float[]){road[0], road[1], road[2] - 3}, &share));
    CHECK(fabsf(share - 0.25f) < 0.02f);

    CHECK(refused(malecon_city_lane(city, 4000000, &lane), "lane is 4000000"));
    lane.struct_size = 0;
    CHECK(refused(malecon_city_lane(city, 0, &lane), "struct_size of lane is 0"));
    CHECK(refused(malecon_city_info(city, NULL), "info is null"));
}

static void a_later_release_may_have_longer_structs(const MaleconCity* city) {
    struct {
        MaleconOptions options;
        uint64_t more;
    } longer = {{.struct_size = sizeof longer}, 0};
    MaleconWorld* world = NULL;
    OK(malecon_city_options(city, &longer.options));
    OK(malecon_world_open(city, &longer.options, &world));
    malecon_world_free(world);
    longer.more = 1;
    CHECK(refused(malecon_world_open(city, &longer.options, &world), "beyond"));
}

static void a_world_has_bodies_lights_and_warnings(const MaleconCity* city) {
    MaleconOptions options = options_of(city);
    options.cars = 100000;
    MaleconWorld* world = NULL;
    OK(malecon_world_open(city, &options, &world));
    CHECK(strstr(malecon_world_warning(world, 0), "not 100000") != NULL);
    OK(malecon_world_set_cars(world, 10));

    MaleconLight light = {.struct_size = sizeof light};
    OK(malecon_city_light(city, 0, &light));
    MaleconBody bodies[] = {{.struct_size = sizeof(MaleconBody), .id = 7, .size = {4, 2, 2}},
                            {.struct_size = sizeof(MaleconBody), .id = 8, .size = {4, -2, 2}}};
    CHECK(refused(malecon_world_set_bodies(world, bodies, 2), "Body 1: width is -2"));
    OK(malecon_world_set_bodies(world, bodies, 1));
    const MaleconView view = {{0, 0, 1}, {1, 0, 0}, {0, 0, 1}, 1, 1, 100};
    for (int wanted = MALECON_GREEN; wanted <= MALECON_RED; ++wanted) {
        MaleconScene scene;
        int shown = -1;
        OK(malecon_world_hold_light(world, light.turn, wanted));
        OK(malecon_world_tick(world, &view, 1, NULL, &scene));
        OK(malecon_world_light(world, light.turn, &shown));
        CHECK(shown == wanted);
    }
    CHECK(refused(malecon_world_hold_light(world, light.from, MALECON_RED), "has no light"));
    CHECK(refused(malecon_world_hold_light(world, light.turn, 9), "light is 9"));
    MaleconSnapshot* snapshot = NULL;
    CHECK(refused(malecon_world_snapshot(world, &snapshot), "keeps_history"));
    malecon_world_free(world);
}

static MaleconPose after_a_second(MaleconSession* session) {
    const MaleconControls controls = {.struct_size = sizeof controls, .throttle = 1};
    MaleconFrame frame = {.struct_size = sizeof frame};
    for (int tick = 0; tick < 60; ++tick) OK(malecon_session_tick(session, &controls));
    OK(malecon_session_frame(session, &frame));
    CHECK(frame.view_count == 1 && frame.object_count > 0);
    return frame.player.pose;
}

static void a_session_outlives_its_city_and_goes_back(MaleconCity* city) {
    MaleconOptions options = options_of(city);
    MaleconPose start;
    OK(malecon_city_start(city, 5, &start));
    options.start = &start;
    options.keeps_history = 1;
    MaleconSession* session = NULL;
    OK(malecon_session_open(city, &options, &session));
    malecon_city_free(city);

    const MaleconPose first = after_a_second(session);
    CHECK(first.speed > 1 &&
          hypotf(first.position[0] - start.position[0], first.position[1] - start.position[1]) < 4);
    MaleconSnapshot* snapshot = NULL;
    OK(malecon_session_snapshot(session, &snapshot));
    const MaleconPose second = after_a_second(session);
    OK(malecon_session_restore(session, snapshot));
    CHECK(after_a_second(session).speed == second.speed && second.speed > first.speed);
    OK(malecon_session_reset(session, 1));
    CHECK(after_a_second(session).speed == first.speed);
    malecon_snapshot_free(snapshot);
    malecon_session_free(session);
}

static void a_scenario_plays_to_its_end(const char* project) {
    char path[4096];
    snprintf(path, sizeof path, "%s/assets/scenarios/braking-leader.toml", project);
    MaleconCity* city = city_named(path);
    MaleconOptions options = options_of(city);
    options.autopilot = 1;
    MaleconSession* session = NULL;
    OK(malecon_session_open(city, &options, &session));
    for (MaleconFrame frame = {.struct_size = sizeof frame}; !frame.is_over;) {
        OK(malecon_session_tick(session, NULL));
        OK(malecon_session_frame(session, &frame));
    }
    MaleconSummary summary = {.struct_size = sizeof summary};
    OK(malecon_session_summary(session, &summary));
    CHECK(summary.metres > 100 && summary.collisions == 0 && summary.hazards_seen == 1 &&
          summary.reaction_time < 1);
    malecon_session_free(session);
    malecon_city_free(city);
}

static void a_signal_near_no_junction_is_warned_of(void) {
    MaleconPlan* plan = NULL;
    MaleconCity* city = NULL;
    OK(malecon_plan_load("grid:2", &plan));
    OK(malecon_plan_add_signal(plan, 900, 700));
    OK(malecon_city_new(plan, &city));
    CHECK(strstr(malecon_city_warning(city, 0), "near no junction, such as that at (900, 700)") !=
          NULL);
    malecon_city_free(city);
    malecon_plan_free(plan);
}

int main(int argc, char** argv) {
    CHECK(argc == 2);
    MaleconCity* city = city_named("bahia");
    a_city_answers_questions(city);
    a_later_release_may_have_longer_structs(city);
    a_world_has_bodies_lights_and_warnings(city);
    a_session_outlives_its_city_and_goes_back(city);
    a_scenario_plays_to_its_end(argv[1]);
    a_signal_near_no_junction_is_warned_of();
    return 0;
}
