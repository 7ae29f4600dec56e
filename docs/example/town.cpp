// A town of our own, a player of our own, and Malecón's traffic.
#include <malecon/engine/world.hpp>

#include <cstdio>

using namespace malecon;

namespace {

/// Six streets each way, 100 m apart, with a house on every block.
CityPlan town() {
    CityPlan plan;
    std::vector<Road> streets(12);
    for (int row = 0; row < 6; ++row)
        for (int column = 0; column < 6; ++column) {
            const glm::vec2 corner(100 * column, 100 * row);
            streets[row].centre.emplace_back(corner, 0);
            streets[6 + column].centre.emplace_back(corner, 0);
            const Ring outline{corner + glm::vec2(8, 8), corner + glm::vec2(92, 8),
                               corner + glm::vec2(92, 92), corner + glm::vec2(8, 92)};
            plan.buildings.push_back(building_on(outline, 15));
        }
    plan.roads = join_roads(streets);
    return plan;
}

}  // namespace

int main() try {
    World world(town(), {.cars = 150});
    Car player{.pose = {{20, 198.4f, 0}, 0}, .speed = 8};  // heading east, in the right-hand lane

    for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
        player.pose.position.x += player.speed * tick_seconds;
        const View camera{.eye = player.pose.position + glm::vec3(0, 0, 1.2f),
                          .forward = {1, 0, 0}};
        const Scene& scene = world.tick(std::array{camera}, player);

        if (scene.tick % (5 * ticks_per_second) != 0) continue;
        std::printf("%zu buildings and %zu cars to draw; %zu cars asleep\n", scene.buildings.size(),
                    scene.cars.size(), scene.asleep);
        for (const Car& car : scene.cars)
            std::printf("  %s at %.1f, %.1f\n", std::string(car.look.vehicle().name).c_str(),
                        car.pose.position.x, car.pose.position.y);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
