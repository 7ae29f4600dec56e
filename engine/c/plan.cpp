#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "calls.hpp"

using namespace malecon;

namespace {

Ring points_in(const float* xy, std::size_t count) {
    Ring points;
    for (std::size_t i = 0; i < count; ++i) points.push_back(glm::make_vec2(xy + 2 * i));
    return points;
}

}  // namespace

CityPlan MaleconPlan::whole() const {
    CityPlan plan = city;
    if (roads.empty()) return plan;
    RoadPlan joined = join_roads(roads);
    plan.roads.roads = std::move(joined.roads);
    plan.roads.junctions = std::move(joined.junctions);
    return plan;
}

MaleconStatus malecon_plan_new(int keeps_left, MaleconPlan** plan) {
    return guarded({{"plan", plan}}, [&] {
        *plan = new MaleconPlan;
        (*plan)->city.roads.side = keeps_left != 0 ? DrivingSide::left : DrivingSide::right;
    });
}

MaleconStatus malecon_plan_load(const char* name_or_path, MaleconPlan** plan) {
    return guarded({{"name_or_path", name_or_path}, {"plan", plan}}, [&] {
        *plan = new MaleconPlan{load_plan(name_or_path), {}};
    });
}

MaleconStatus malecon_plan_add_road(MaleconPlan* plan, const float* xy, size_t point_count,
                                    int lanes_forward, int lanes_backward, float speed_limit) {
    return guarded({{"plan", plan}, {"xy", xy}}, [&] {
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
    return guarded({{"plan", plan}}, [&] { plan->city.roads.signals.emplace_back(x, y); });
}

MaleconStatus malecon_plan_add_building(MaleconPlan* plan, const float* xy, size_t point_count,
                                        float height) {
    return guarded({{"plan", plan}, {"xy", xy}}, [&] {
        plan->city.buildings.push_back(building_on(points_in(xy, point_count), height));
    });
}

MaleconStatus malecon_plan_set_ground(MaleconPlan* plan, float x, float y, float spacing,
                                      const float* heights, size_t columns, size_t rows) {
    constexpr std::size_t most_samples = 16'384;  // each way
    return guarded({{"plan", plan}, {"heights", heights}}, [&] {
        if (std::max(columns, rows) > most_samples)
            throw InputError(
                fmt::format("The ground has {} columns and {} rows, and can have 16,384 samples "
                            "each way at most.",
                            columns, rows));
        plan->city.ground = {
            {{x, y}, spacing, {columns, rows}, {heights, heights + columns * rows}}};
    });
}

void malecon_plan_free(MaleconPlan* plan) { delete plan; }
