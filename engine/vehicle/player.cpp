#include "player.hpp"

#include <malecon/traffic/footprint.hpp>

#include <algorithm>

#include "city/roads/structures.hpp"

namespace malecon {
namespace {

constexpr float full_lock = 0.62f;     // radians
constexpr float steering_rate = 2.6f;  // full locks a second
constexpr float gyration = 1.45f;      // metres, the radius by which it resists turning
constexpr float grip = 8.8f;           // metres a second squared, as are the next five
constexpr float pull = 5.0f;
constexpr float braking = 8.5f;
constexpr float handbraking = 3.5f;
constexpr float coasting = 0.6f;
constexpr float gravity = 9.8f;
constexpr float top_speed = 44;  // metres a second; less in a tick than the car's half width
constexpr float top_reverse_speed = 7;
constexpr std::array gear_tops{9.0f, 16.5f, 26.0f, 46.0f};  // metres a second
constexpr float standing = 0.05f;                           //

/// The shortest move that takes a circle, around a point on the road, out of the wall that it
/// overlaps most.
glm::vec2 way_out(const City& city, glm::vec3 place, float radius) {
    constexpr float bumper = 0.4f;  // metres up
    const glm::vec2 centre = place;
    const auto is_in_the_way = [&](float bottom, float top) {
        return bottom < place.z + PlayerCar::look.vehicle().height && top > place.z + bumper;
    };
    glm::vec2 move{};
    const auto keep_off = [&](glm::vec2 from, glm::vec2 to, auto stands_at) {
        const glm::vec2 nearest = nearest_on_segment(from, to, centre);
        const float gap = glm::distance(centre, nearest);
        if (gap > 0 && radius - gap > glm::length(move) && stands_at(nearest))
            move = (centre - nearest) / gap * (radius - gap);
    };

    city.building_index.for_each_in(Rect::around(centre, radius), [&](std::uint32_t index) {
        for (const Solid& solid : city.buildings[index].solids)
            for_each_edge(solid.footprint, [&](glm::vec2 from, glm::vec2 to) {
                keep_off(from, to, [&](glm::vec2) { return is_in_the_way(solid.base, solid.top); });
            });
    });
    city.slab_index.for_each_in(Rect::around(centre, radius), [&](std::uint32_t index) {
        const Slab& slab = city.slabs[index];
        for_each_edge(slab.outline(), [&](glm::vec2 from, glm::vec2 to) {
            keep_off(from, to, [&](glm::vec2 point) {
                point = glm::mix(point, (from + to) / 2.0f, 0.05f);  // not its very corner
                const std::optional<glm::vec2> wall =
                    wall_at(city, slab, {point, slab.height_at(point)},
                            -left_of(glm::normalize(to - from)));
                return wall && is_in_the_way(wall->x, is_trench(slab) ? parapet_height : wall->y);
            });
        });
    });
    return move;
}

}  // namespace

void PlayerCar::drive(const Controls& controls, std::span<const Car> traffic) {
    const glm::vec2 before = velocity_;
    const glm::vec3 start = pose_.position;
    const float most =
        steering_rate * lock() * tick_seconds * (controls.steering == 0 ? 2.0f : 1.0f);
    wheel_angle_ += std::clamp(controls.steering * lock() - wheel_angle_, -most, most);
    use_pedals(controls);
    grip_road(controls);
    pose_.position += glm::vec3(velocity_ * tick_seconds, 0);
    pose_.heading += yaw_rate_ * tick_seconds;
    constexpr float odometer_limit = 1000;  // metres, so that it stays exact
    rolled_ = std::fmod(rolled_ + speed() * tick_seconds, odometer_limit);

    // The body swings on springs, toward an angle that is in step with the acceleration.
    constexpr glm::vec2 softness{0.0075f, 0.0035f};  // radians for each metre a second squared
    constexpr float stiffness = 70;
    constexpr float damping = 10;
    const glm::vec2 felt = (velocity_ - before) / tick_seconds;
    const glm::vec2 rest =
        glm::vec2(cross(pose_.forward(), felt), -glm::dot(pose_.forward(), felt)) * softness;
    lean_rate_ += ((rest - lean_) * stiffness - lean_rate_ * damping) * tick_seconds;
    lean_ += lean_rate_ * tick_seconds;

    impact_ = 0;
    keep_off(traffic);
    keep_out_of_walls();
    keep_on_floor(start);
}

void PlayerCar::return_to_road(std::span<const Car> traffic) {
    constexpr float stride = 2;  // metres
    if (std::optional<LanePlace> place =
            nearest_lane(city_, pose_, LaneKind::any_road_lane, widest_city)) {
        const auto is_in_the_way = [&](const Car& other) {
            return Footprint::of(city_.network.pose_at(*place), look, 0.3f)
                .way_off(Footprint::of(other.pose, other.look))
                .has_value();
        };
        while (place->offset > 0 && std::ranges::any_of(traffic, is_in_the_way))
            place = city_.network.place_at(place->lane, to_metres(place->offset) - stride);
        pose_ = city_.network.pose_at(*place);
    }
    velocity_ = {};
    yaw_rate_ = wheel_angle_ = 0;
}

Car PlayerCar::car() const {
    return {.pose = pose_,
            .speed = speed(),
            .look = look,
            .lamps = {.brake = is_braking_},
            .curvature = std::tan(wheel_angle_) / wheelbase,
            .rolled = rolled_,
            .slope = slope_};
}

float PlayerCar::lock() const {
    return std::min(full_lock, std::atan2(1.15f * grip * wheelbase, speed() * speed()));
}

void PlayerCar::use_pedals(const Controls& controls) {
    // In reverse the pedals swap their jobs.
    if (std::abs(speed()) < standing && controls.brake != controls.throttle && !controls.handbrake)
        gear_ = controls.brake > controls.throttle ? -1 : 1;
    const bool reversing = gear_ < 0;
    const float go = reversing ? controls.brake : controls.throttle;
    const float stop = reversing ? controls.throttle : controls.brake;
    is_braking_ = stop > 0 || controls.handbrake;
    throttle_ = go;
    change_gear(go);

    const float power = shifting_ > 0 ? 0.35f : 1;
    float along = speed();
    along += (reversing ? -go : go) * power * pull *
             (1 - std::abs(along) / (reversing ? top_reverse_speed : top_speed)) * tick_seconds;
    if (along != 0) along -= gravity * slope_ * tick_seconds;
    const float drag =
        stop * braking + (controls.handbrake ? handbraking : 0) + (1 - go) * coasting;
    along = std::copysign(std::max(std::abs(along) - drag * tick_seconds, 0.0f), along);
    velocity_ += pose_.forward() * (along - speed());
}

/// The harder it is driven, the later it changes up.
void PlayerCar::change_gear(float go) {
    constexpr float shift_seconds = 0.3f;
    const auto revs_in = [&](int gear) {
        return std::abs(speed()) / gear_tops.at(std::max(gear, 1) - 1);
    };
    const float change_up_at = 0.6f + 0.35f * go;
    shifting_ -= tick_seconds;
    if (gear_ > 0 && gear_ < std::ssize(gear_tops) && revs_in(gear_) > change_up_at &&
        shifting_ < 0) {
        ++gear_;
        shifting_ = shift_seconds;
    }
    if (gear_ > 1 && revs_in(gear_ - 1) < change_up_at - 0.25f && shifting_ < 0) --gear_;
    revs_ = glm::mix(revs_, std::clamp(revs_in(gear_), 0.25f * go, 1.0f), 0.15f);
}

/// Each axle stops its own sideways slide, as far as its share of the grip allows.
void PlayerCar::grip_road(const Controls& controls) {
    constexpr int passes = 3;  // since each axle disturbs the other
    const float most = grip / 2 * tick_seconds / passes;
    const glm::vec2 rear = left_of(pose_.forward());
    const glm::vec2 front = left_of(Pose{{}, pose_.heading + wheel_angle_}.forward());
    for (int pass = 0; pass < passes; ++pass) {
        push(wheelbase / 2, front, -glm::dot(velocity_at(wheelbase / 2), front), most);
        push(-wheelbase / 2, rear, -glm::dot(velocity_at(-wheelbase / 2), rear),
             most * (controls.handbrake ? 0.35f : 1.25f));
    }
    skid_ = std::max(std::abs(glm::dot(velocity_at(wheelbase / 2), front)),
                     std::abs(glm::dot(velocity_at(-wheelbase / 2), rear)));
    if (controls.handbrake) skid_ = std::max(skid_, std::abs(speed()) / 3);
}

float PlayerCar::push(float along, glm::vec2 normal, float change, float most) {
    const float lever = cross(pose_.forward() * along, normal) / gyration;
    const float impulse = std::clamp(change / (1 + lever * lever), -most, most);
    velocity_ += normal * impulse;
    yaw_rate_ += impulse * lever / gyration;
    return impulse;
}

void PlayerCar::bounce(float along, glm::vec2 move, glm::vec2 velocity) {
    constexpr float springiness = 1.15f;
    constexpr float scraping = 0.2f;  // of the blow, which rubs off along the wall
    if (move == glm::vec2()) return;
    pose_.position += glm::vec3(move, 0);
    const glm::vec2 normal = glm::normalize(move);
    const float closing = glm::dot(velocity - velocity_at(along), normal);
    if (closing <= 0) return;
    const float blow = push(along, normal, closing * springiness, top_speed);
    push(0, left_of(normal), glm::dot(velocity - velocity_, left_of(normal)), scraping * blow);
    impact_ += blow;
}

/// Traffic keeps to its lanes, so the player's car does all the giving.
void PlayerCar::keep_off(std::span<const Car> traffic) {
    for (const Car& other : traffic)
        if (const auto move =
                Footprint::of(pose_, look).way_off(Footprint::of(other.pose, other.look));
            move && std::abs(other.pose.position.z - pose_.position.z) < traffic_height)
            bounce(std::clamp(
                       glm::dot(glm::vec2(other.pose.position - pose_.position), pose_.forward()),
                       -1.0f, 1.0f),
                   *move, other.pose.forward() * other.speed);
}

/// Where there is nothing to stand on, it stops at the edge.
void PlayerCar::keep_on_floor(glm::vec3 start) {
    constexpr float settling = 0.25f;  // the share of the way that the body tilts in a tick
    const std::optional<float> floor = floor_at(city_, pose_.position);
    if (!floor) return bounce(0, start - pose_.position);
    pose_.position.z = *floor;
    const glm::vec3 axle(pose_.forward() * wheelbase / 2.0f, 0);
    const float rise = floor_at(city_, pose_.position + axle).value_or(*floor) -
                       floor_at(city_, pose_.position - axle).value_or(*floor);
    slope_ = glm::mix(slope_, rise / wheelbase, settling);
}

/// The body is three circles in a row. A blow on an end one also turns the car, along the wall.
void PlayerCar::keep_out_of_walls() {
    constexpr int passes = 4;
    const VehicleModel& body = look.vehicle();
    const float radius = body.width / 2 + 0.1f;
    const float reach = body.length / 2 - body.width / 2;
    for (int pass = 0; pass < passes; ++pass)
        for (const float along : {reach, 0.0f, -reach})
            bounce(along,
                   way_out(city_, pose_.position + glm::vec3(pose_.forward(), slope_) * along,
                           radius));

    const Rect limits = city_.grid.bounds().grown(-pvs_cell_size);
    bounce(0, glm::clamp(glm::vec2(pose_.position), limits.min, limits.max) -
                  glm::vec2(pose_.position));
}

}  // namespace malecon
