#include "trace.hpp"

#include <fmt/format.h>
#include <malecon/traffic/road_plan.hpp>

#include <algorithm>
#include <numbers>

namespace malecon {
namespace {

std::string json_of(glm::vec3 vector) {
    return fmt::format("[{},{},{}]", vector.x, vector.y, vector.z);
}

std::string json_of(const View& view) {
    return fmt::format(R"({{"eye":{},"forward":{},"up":{},"fov_y":{},"aspect":{},"range":{}}})",
                       json_of(view.eye), json_of(view.forward), json_of(view.up), view.fov_y,
                       view.aspect, view.range);
}

std::string json_of(const Car& car) {
    const glm::vec3 at = car.pose.position;
    const VehicleModel& body = car.look.vehicle();
    return fmt::format("[{},{:.3f},{:.3f},{:.3f},{:.4f},{},{},{}]", index_of(car.id), at.x, at.y,
                       at.z, std::remainder(car.pose.heading, 2 * std::numbers::pi_v<float>),
                       body.length, body.width, body.height);
}

template <class Item>
std::string json_of(const std::vector<Item>& items) {
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), [](const Item& item) { return json_of(item); });
    return fmt::format("[{}]", fmt::join(texts, ","));
}

}  // namespace

std::string trace_line(const Frame& frame) {
    return fmt::format("{{\"t\":{:.5f},\"views\":{},\"cars\":{},\"people\":{}}}\n",
                       static_cast<double>(frame.tick) / ticks_per_second, json_of(frame.views),
                       json_of(frame.cars), json_of(frame.people));
}

}  // namespace malecon
