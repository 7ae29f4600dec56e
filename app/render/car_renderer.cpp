#include "car_renderer.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <meshoptimizer.h>

#include <numeric>

#include "mesh/scenery.hpp"
#include "rain_renderer.hpp"
#include "textures.hpp"
#include "vehicle/cameras.hpp"
#include "window.hpp"

namespace malecon {
namespace {

constexpr std::size_t cockpit = vehicle_models.size();
constexpr std::size_t steering_wheel = cockpit + 1;
constexpr std::size_t needle = cockpit + 2;
constexpr std::size_t engine_needle = cockpit + 3;
constexpr std::size_t dials = cockpit + 4;
constexpr std::size_t first_wiper = cockpit + 5;
constexpr std::size_t first_craft = cockpit + 7;
constexpr std::size_t first_prop = first_craft + 2;

glm::vec4 lamps_of(const Car& car, Tick tick, float gloom) {
    constexpr Tick blink = to_ticks(0.4f);
    const bool is_lit = (tick + index_of(car.id) * 7) / blink % 2 == 0;
    return {0.35f + 0.65f * gloom, car.lamps.brake ? 1 : 0.55f * gloom, car.lamps.left && is_lit,
            car.lamps.right && is_lit};
}

/// Metres up for each metre to its left. Bridges and tunnels are level from side to side.
float camber_under(const Ground& ground, const Car& car) {
    constexpr float half_track = 0.8f;  // metres
    constexpr float leaving = 0.4f;     // metres off the ground
    const glm::vec2 middle = car.pose.position;
    const glm::vec2 along = car.pose.forward() * car.look.vehicle().length * 0.3f;
    const glm::vec2 left = left_of(car.pose.forward()) * half_track;
    float rise = 0;
    for (const glm::vec2 axle : {middle + along, middle - along})
        rise += (ground.at(axle + left) - ground.at(axle - left)) / 2;
    return rise / (2 * half_track) *
           std::max(1 - std::abs(ground.rise_of(car.pose.position)) / leaving, 0.0f);
}

}  // namespace

CarRenderer::CarRenderer(std::span<const VehicleMesh> vehicles, const City& city)
    : ground_(city.ground()),
      style_(city.style),
      steering_wheel_(load_vehicle_mesh(data_file("assets/cockpit/steering-wheel.obj"))),
      needle_(load_vehicle_mesh(data_file("assets/cockpit/needle.obj"))),
      dials_(
          load_vehicle_mesh(data_file(city.has_limits_in_miles ? "assets/cockpit/dials-miles.obj"
                                                               : "assets/cockpit/dials-km.obj"))),
      wiper_(load_vehicle_mesh(data_file("assets/cockpit/wiper.obj"))),
      top_of_dial_(city.has_limits_in_miles ? 80 * mile_per_hour : 160 * kilometres_per_hour),
      seat_(drivers_eye(city.network.plan().side)) {
    for (const VehicleMesh& mesh : vehicles) models_.push_back(model_of(mesh));
    models_.push_back(model_of(load_vehicle_mesh(data_file(
        seat_.y > 0 ? "assets/cockpit/left-seat.obj" : "assets/cockpit/right-seat.obj"))));
    for (const VehicleMesh& control : {steering_wheel_, needle_, needle_, dials_, wiper_, wiper_})
        models_.push_back(model_of(control));
    for (const char* file : {"assets/craft/boat.obj", "assets/craft/aeroplane.obj"})
        models_.push_back(model_of(load_vehicle_mesh(data_file(file))));
    for (const VehicleModel& prop : prop_models)
        models_.push_back(
            model_of(load_vehicle_mesh(data_file(fmt::format("assets/props/{}.obj", prop.name)))));
}

CarRenderer::Model CarRenderer::model_of(const VehicleMesh& mesh) {
    Model model;
    for (const VehiclePart& source : mesh) {
        Part& part = model.parts.emplace_back();
        part.counts = source.counts;
        part.texture = texture_of(source.texture);
        is_textured_ = is_textured_ || !source.texture.is_plain();
        glBindVertexArray(part.layout.id());
        std::vector<GLuint> corners(source.vertices.size());
        std::iota(corners.begin(), corners.end(), 0);
        meshopt_generateShadowIndexBuffer(corners.data(), corners.data(), corners.size(),
                                          source.vertices.data(), corners.size(),
                                          sizeof(VehicleVertex), sizeof(VehicleVertex));
        set_corners(part.corners, corners);
        glBindBuffer(GL_ARRAY_BUFFER, part.vertices.id());
        upload(source.vertices, GL_STATIC_DRAW);
        set_attributes(sizeof(VehicleVertex), Per::vertex,
                       {{0, 3, GL_FLOAT, offsetof(VehicleVertex, position)},
                        {1, 3, GL_FLOAT, offsetof(VehicleVertex, normal)},
                        {2, 3, GL_FLOAT, offsetof(VehicleVertex, colour)},
                        {3, 4, GL_FLOAT, offsetof(VehicleVertex, finish)},
                        {4, 4, GL_FLOAT, offsetof(VehicleVertex, hub)},
                        {5, 2, GL_FLOAT, offsetof(VehicleVertex, uv)}});
        glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.id());
        set_attributes(sizeof(Instance), Per::instance,
                       {{6, 3, GL_FLOAT, offsetof(Instance, position)},
                        {7, 3, GL_FLOAT, offsetof(Instance, forward)},
                        {8, 4, GL_FLOAT, offsetof(Instance, motion)},
                        {9, 3, GL_UNSIGNED_BYTE, offsetof(Instance, paint)},
                        {10, 4, GL_FLOAT, offsetof(Instance, lamps)},
                        {11, 2, GL_FLOAT, offsetof(Instance, footing)}});
    }
    return model;
}

void CarRenderer::gather(const Picture& picture, std::size_t view, float coarseness, float gloom) {
    for (Model& model : models_)
        for (std::vector<Instance>& instances : model.instances) instances.clear();
    for (std::vector<Instance>& instances : shadows_) instances.clear();
    const auto instance_of = [&](const Car& car, glm::vec2 lean, float lag) {
        const glm::vec3 forward(car.pose.forward(), car.slope);
        return Instance{car.pose.position - forward * car.speed * lag,
                        forward,
                        {lean, car.rolled - car.speed * lag, car.curvature},
                        lamps_of(car, picture.tick, gloom),
                        {camber_under(ground_, car), ground_.rise_of(car.pose.position)},
                        paint_of(style_, car.look)};
    };
    const auto add = [&](std::size_t model, const Car& car, glm::vec2 lean, float lag) {
        const float distance =
            coarseness * glm::distance(car.pose.position, picture.views[view].eye);
        const auto level =
            std::ranges::upper_bound(detail_distances, model < first_craft ? distance : 0) -
            detail_distances.begin() - 1;
        models_[model].instances[level].push_back(instance_of(car, lean, lag));
        if (model < cockpit) shadows_[model].push_back(models_[model].instances[level].back());
    };

    const Frustum frustum(picture.views[view]);
    for (const Car& car : picture.cars) {
        const glm::vec3 at = car.pose.position;
        if (picture.views.size() == 1 || frustum.may_see({Rect::around(at, car.look.radius()),
                                                          at.z - 1, at.z + traffic_height + 1}))
            add(car.look.model, car, {}, picture.lag);
    }
    for (const Car& prop : picture.props)
        add(first_prop + prop.look.model - Look::first_prop, prop, {}, picture.lag);
    constexpr float one_pixel_high = 60;  // metres away, a person's shadow is less than that
    for (const Car& person : picture.people)
        if (coarseness * glm::distance(person.pose.position, picture.views[view].eye) <
            one_pixel_high)
            shadows_[person.look.model].push_back(instance_of(person, {}, picture.lag));
    for (const auto& [kind, motion] : picture.craft) {
        constexpr float gravity = 9.8f;
        const float bank = -std::atan(motion.speed * motion.speed * motion.curvature / gravity);
        add(first_craft + index_of(kind), motion,
            {kind == CraftKind::aeroplane ? std::clamp(bank, -0.6f, 0.6f) : 0, 0}, picture.lag);
    }
    if (!picture.player || picture.layout.is_mirror(view)) return;
    const auto& [car, whole_lean, is_cockpit_shown, rpm, has_main_beam] = *picture.player;
    const glm::vec2 lean = whole_lean - glm::vec2(camber_under(ground_, car), 0);
    if (!is_cockpit_shown) return add(car.look.model, car, lean, 0);
    constexpr float steering_ratio = 6;
    set_control(steering_wheel, steering_wheel_,
                steering_ratio * std::atan(car.curvature * car.look.vehicle().length * 0.57f),
                0.35f, {0.6f, 0, -0.36f});
    constexpr glm::vec3 speedometer(0.695f, 0, -0.33f);
    const auto angle_at = [](float share) {
        return glm::radians(120 - 240 * std::min(share, 1.05f));
    };
    set_control(dials, dials_, 0, 0, speedometer);
    set_control(needle, needle_, angle_at(std::abs(car.speed) / top_of_dial_), 0, speedometer);
    set_control(engine_needle, needle_, angle_at(rpm / 8000), 0,
                speedometer - glm::vec3(0, 0.135f, 0));
    const float drivers_side = std::copysign(1.0f, seat_.y);
    for (const int i : {0, 1})
        set_control(
            first_wiper + i, wiper_,
            drivers_side * (windscreen::wipers_at(picture) - glm::radians(90.0f)), windscreen::rake,
            windscreen::foot + glm::vec3(0, drivers_side * windscreen::pivots[i], 0) - seat_);
    for (std::size_t model = cockpit; model < first_craft; ++model) add(model, car, lean, 0);
}

void CarRenderer::set_control(std::size_t model, const VehicleMesh& mesh, float angle, float rake,
                              glm::vec3 place) {
    const auto posed = [&](glm::vec3 v) {
        v = {v.x, v.y * std::cos(angle) + v.z * std::sin(angle),
             v.z * std::cos(angle) - v.y * std::sin(angle)};
        return glm::vec3(v.x * std::cos(rake) + v.z * std::sin(rake), v.y,
                         v.z * std::cos(rake) - v.x * std::sin(rake));
    };
    std::vector<VehicleVertex> vertices = mesh.front().vertices;
    for (VehicleVertex& vertex : vertices) {
        vertex.position = posed(vertex.position) + seat_ + place;
        vertex.normal = posed(vertex.normal);
    }
    glBindBuffer(GL_ARRAY_BUFFER, models_[model].parts.front().vertices.id());
    upload(vertices, GL_STREAM_DRAW);
}

std::size_t CarRenderer::draw_bodies(const Program& program) {
    std::size_t triangles = 0;
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.id());
    for (std::size_t level = 0; level < detail_distances.size(); ++level)
        for (auto model = models_.rbegin(); model != models_.rend(); ++model) {
            const std::vector<Instance>& instances = model->instances[level];
            if (instances.empty()) continue;
            upload(instances, GL_STREAM_DRAW);
            for (const Part& part : model->parts) {
                program.bind("skin", 3, GL_TEXTURE_2D, part.texture);
                glBindVertexArray(part.layout.id());
                draw_instances(0, part.counts[level], instances.size());
                triangles += instances.size() * part.counts[level] / 3;
            }
        }
    return triangles;
}

std::size_t CarRenderer::draw_shadows(const Program& program) {
    const Blending blending;
    std::size_t triangles = 0;
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.id());
    glBindVertexArray(models_.front().parts.front().layout.id());
    for (Look look; look.model < Look::first_prop; ++look.model) {
        const std::vector<Instance>& all = shadows_[look.model];
        if (all.empty()) continue;
        upload(all, GL_STREAM_DRAW);
        program.set("half_size", glm::vec2(look.vehicle().length, look.vehicle().width) /
                                     (look.is_person() ? 3.5f : 2.0f));
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(all.size()));
        triangles += 2 * all.size();
    }
    return triangles;
}

}  // namespace malecon
