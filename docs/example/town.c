/* The same town, from C. */
#include <malecon/malecon.h>
#include <stdio.h>
#include <stdlib.h>

static void check(MaleconStatus status) {
    if (status == MALECON_OK) return;
    fprintf(stderr, "%s\n", malecon_message());
    exit(1);
}

int main(void) {
    MaleconPlan* plan = NULL;
    check(malecon_plan_new(0, &plan));
    for (int row = 0; row < 6; ++row)
        for (int column = 0; column < 6; ++column) {
            const float x = 100 * (float)column;
            const float y = 100 * (float)row;
            if (column < 5)
                check(malecon_plan_add_road(plan, (float[]){x, y, x + 100, y}, 2, 1, 1, 14));
            if (row < 5)
                check(malecon_plan_add_road(plan, (float[]){x, y, x, y + 100}, 2, 1, 1, 14));
            const float outline[] = {x + 8, y + 8, x + 92, y + 8, x + 92, y + 92, x + 8, y + 92};
            check(malecon_plan_add_building(plan, outline, 4, 15));
        }
    MaleconWorld* world = NULL;
    check(malecon_world_new(plan, 150, 1, 600, &world));
    malecon_plan_free(plan);

    MaleconPose player = {{20, 198.4f, 0}, 0, 8};
    for (int tick = 1; tick <= 20 * 60; ++tick) {
        player.position[0] += player.speed / 60;
        const MaleconView camera = {{player.position[0], player.position[1], 1.2f},
                                    {1, 0, 0},
                                    {0, 0, 1},
                                    1,
                                    16.0f / 9,
                                    600};
        MaleconScene scene;
        check(malecon_world_tick(world, &camera, 1, &player, &scene));

        if (tick % (5 * 60) != 0) continue;
        printf("%zu buildings and %zu cars to draw\n", scene.building_count, scene.car_count);
        for (size_t i = 0; i < scene.car_count; ++i)
            printf("  %s at %.1f, %.1f\n", scene.cars[i].model, scene.cars[i].pose.position[0],
                   scene.cars[i].pose.position[1]);
    }
    malecon_world_free(world);
    return 0;
}
