#include "rigid_bodies.hpp"

#include <btBulletDynamicsCommon.h>
#include <malecon/traffic/guests.hpp>

#include <list>
#include <map>

#include "city/roads/structures.hpp"
#include "obstacles.hpp"

namespace malecon {
namespace {

constexpr float gravity = 9.81f;
constexpr float bumper_height = 0.55f;  // metres, of the middle of a body that is not the player's
constexpr float reach = 14;             // metres from a moving body within which others are solid

// Which bodies meet which.
constexpr int free_body = 1;
constexpr int held_body = 2;

btVector3 to_bullet(glm::vec3 v) { return {v.x, v.y, v.z}; }
glm::vec3 to_glm(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
btTransform upright(glm::vec3 place, glm::vec2 forward) {
    return btTransform({forward.x, -forward.y, 0, forward.y, forward.x, 0, 0, 0, 1},
                       to_bullet(place));
}

/// With its corners cut, so that it glances off a wall's joints.
std::unique_ptr<btCollisionShape> hull_of(const Car& car) {
    constexpr float margin = 0.04f;  // metres, as are the next two
    constexpr float half_height = 0.34f;
    const glm::vec2 half = glm::max(glm::vec2(car.size()) / 2.0f - margin, 0.0f);
    const float corner = std::min({0.2f, half.x, half.y});
    auto hull = std::make_unique<btConvexHullShape>();
    hull->setMargin(margin);
    for (const glm::vec2 sign : Rect::around({}, 1).corners())
        for (const glm::vec2 cut : {glm::vec2(corner, 0), glm::vec2(0, corner)})
            for (const float z : {-half_height, half_height})
                hull->addPoint(to_bullet({sign * (half - cut), z}));
    return hull;
}

}  // namespace

/// A body that is in a world for as long as it lives.
class WorldMember {
public:
    WorldMember(btDynamicsWorld& world, std::unique_ptr<btCollisionShape> shape, float mass,
                const btTransform& place, int group)
        : world_(world), shape_(std::move(shape)), body(mass, nullptr, shape_.get()) {
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape_->calculateLocalInertia(mass, inertia);
        body.setMassProps(
            mass, inertia * btVector3(1.2f, 0.8f, 0.8f));  // as in a car, not in a solid box
        body.setCenterOfMassTransform(place);
        body.setFriction(0.5f);  // two are multiplied, as are two restitutions
        body.setRestitution(0.4f);
        body.setFlags(BT_DISABLE_WORLD_GRAVITY);
        if (mass > 0) body.setActivationState(DISABLE_DEACTIVATION);
        join(group);
    }
    WorldMember(const WorldMember&) = delete;
    WorldMember& operator=(const WorldMember&) = delete;
    ~WorldMember() { world_.removeRigidBody(&body); }

    void join(int group) {
        if (body.isInWorld()) world_.removeRigidBody(&body);
        world_.addRigidBody(&body, group, group == free_body ? free_body | held_body : free_body);
    }

private:
    btDynamicsWorld& world_;
    std::unique_ptr<btCollisionShape> shape_;

public:
    btRigidBody body;
};

float mass_of(const Car& car) {
    constexpr float density = 110;  // kilograms for each cubic metre of its box
    return car.size().x * car.size().y * car.size().z * density;
}

class RigidBodies::World {
public:
    World(const City& city, const CarSpec& spec)
        : city_(city),
          player_(world_, hull_of({.look = spec.look}), spec.mass, btTransform::getIdentity(),
                  free_body) {
        player_.body.setGravity({0, 0, -gravity});
        world_.setForceUpdateAllAabbs(false);
    }

    btRigidBody& player() { return player_.body; }

    void begin_tick(const Neighbours& neighbours) {
        movers_.assign(1, to_glm(player().getCenterOfMassPosition()));
        for (const auto& [id, other] : others_)
            if (other.is_loose) movers_.push_back(other.car.pose.position);
        stream_obstacles();
        for (auto& [id, other] : others_) other.is_near = other.is_loose;
        for (const Car& car : neighbours.cars)
            if (std::ranges::any_of(movers_, [&](glm::vec3 mover) {
                    return glm::distance(mover, car.pose.position) <
                           reach + glm::length(car.own_size) / 2;
                }))
                seat(car, car.own_size.x == 0 && (!neighbours.is_fleet_on_rails ||
                                                  index_of(car.id) >= first_guest_id));
        std::erase_if(others_, [](const auto& entry) { return !entry.second.is_near; });
    }

    float step(float seconds) {
        constexpr float skidding = 0.65f * gravity;
        constexpr float spin_loss = 3.5f;  // radians a second squared
        constexpr float fastest_spin = 6;
        const auto slowed = [](const btVector3& v, float by, float most) {
            return v.length() > by ? v * (std::min(v.length() - by, most) / v.length())
                                   : btVector3(0, 0, 0);
        };
        for (auto& [id, other] : others_) {
            if (!other.is_loose) continue;
            btRigidBody& body = other.member.body;
            body.setLinearVelocity(
                slowed(body.getLinearVelocity(), skidding * seconds, BT_LARGE_FLOAT));
            body.setAngularVelocity(
                slowed(body.getAngularVelocity(), spin_loss * seconds, fastest_spin));
        }
        const btVector3 unhindered =
            player().getLinearVelocity() +
            (player().getTotalForce() * player().getInvMass() + player().getGravity()) * seconds;
        world_.stepSimulation(seconds, 0);
        const float blow = (player().getLinearVelocity() - unhindered).length();
        return blow > 1e-3f ? blow : 0;
    }

    void end_tick(std::vector<Car>& struck) {
        constexpr float lightest_knock = 0.35f;  // metres a second
        struck.clear();
        for (auto& [id, other] : others_) {
            btRigidBody& body = other.member.body;
            if (!other.is_loose && other.can_be_knocked &&
                glm::distance(to_glm(body.getLinearVelocity()), velocity_of(other.car)) >
                    lightest_knock) {
                other.is_loose = true;
                other.member.join(free_body);
            }
            if (!other.is_loose) continue;
            follow_the_floor(other);
            struck.push_back(other.car);
            if (!body.getLinearVelocity().isZero() || !body.getAngularVelocity().isZero()) continue;
            other.is_loose = false;
            other.member.join(held_body);
        }
    }

private:
    struct Other {
        Other(btDynamicsWorld& world, const Car& first)
            : member(world, hull_of(first), mass_of(first), place_of(first), held_body),
              car(first) {
            member.body.setLinearFactor({1, 1, 0});
            member.body.setAngularFactor({0, 0, 1});
        }

        WorldMember member;
        Car car;
        bool is_near = true;
        bool is_loose = false;
        bool can_be_knocked = true;
    };

    static glm::vec3 velocity_of(const Car& car) { return {car.pose.forward() * car.speed, 0}; }
    static btTransform place_of(const Car& car) {
        return upright(car.pose.position + glm::vec3(0, 0, bumper_height), car.pose.forward());
    }

    void seat(const Car& car, bool can_be_knocked) {
        Other& other = others_.try_emplace(car.id, world_, car).first->second;
        if (other.is_loose || other.car.look != car.look || other.car.own_size != car.own_size)
            return;
        other.car = car;
        other.is_near = true;
        other.can_be_knocked = can_be_knocked;
        other.member.body.setCenterOfMassTransform(place_of(car));
        other.member.body.setLinearVelocity(to_bullet(velocity_of(car)));
        other.member.body.setAngularVelocity({0, 0, car.curvature * car.speed});
        world_.updateSingleAabb(&other.member.body);
    }

    /// Where there is nothing to stand on, it stops at the edge.
    void follow_the_floor(Other& other) {
        btRigidBody& body = other.member.body;
        Car& car = other.car;
        const glm::vec3 place(glm::vec2(to_glm(body.getCenterOfMassPosition())),
                              car.pose.position.z);
        const glm::vec2 forward = to_glm(body.getCenterOfMassTransform().getBasis().getColumn(0));
        if (const std::optional<float> floor = floor_at(city_, place))
            car.pose.position = {glm::vec2(place), *floor};
        else
            body.setLinearVelocity({0, 0, 0});
        car.pose.heading +=
            std::atan2(cross(car.pose.forward(), forward), glm::dot(car.pose.forward(), forward));
        car.speed = glm::dot(glm::vec2(to_glm(body.getLinearVelocity())), forward);
        car.curvature = 0;
        body.setCenterOfMassTransform(place_of(car));
    }

    void stream_obstacles() {
        for (const glm::vec3 mover : movers_)
            city_.grid.cells_in(Rect::around(mover, reach / 2)).for_each([&](Cell cell) {
                const auto [entry, is_new] = cells_.try_emplace({cell.x, cell.y});
                if (!is_new) return;
                for (const Obstacle& obstacle : obstacles_in(city_, cell))
                    entry->second.emplace_back(
                        world_, std::make_unique<btBoxShape>(to_bullet(obstacle.half_size)), 0,
                        upright(obstacle.middle, obstacle.forward), held_body);
            });
        std::erase_if(cells_, [&](const auto& entry) {
            const Rect area = city_.grid.rect_of({entry.first.first, entry.first.second});
            return std::ranges::none_of(movers_, [&](glm::vec3 mover) {
                return area.distance_to(glm::vec2(mover)) < reach;
            });
        });
    }

    static btDefaultCollisionConstructionInfo small_pools() {
        btDefaultCollisionConstructionInfo sizes;
        sizes.m_defaultMaxPersistentManifoldPoolSize =
            sizes.m_defaultMaxCollisionAlgorithmPoolSize = 256;
        return sizes;
    }

    const City& city_;
    btDefaultCollisionConfiguration configuration_{small_pools()};
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    WorldMember player_;
    std::map<CarId, Other> others_;
    std::map<std::pair<int, int>, std::list<WorldMember>> cells_;
    std::vector<glm::vec3> movers_;  // the places of the player and the loose cars
};

RigidBodies::RigidBodies(const City& city, const CarSpec& spec)
    : world_(std::make_unique<World>(city, spec)) {}
RigidBodies::RigidBodies(RigidBodies&&) noexcept = default;
RigidBodies& RigidBodies::operator=(RigidBodies&&) noexcept = default;
RigidBodies::~RigidBodies() = default;

BodyState RigidBodies::state() const {
    const btRigidBody& body = world_->player();
    const btMatrix3x3& basis = body.getCenterOfMassTransform().getBasis();
    return {to_glm(body.getCenterOfMassPosition()),
            {to_glm(basis.getColumn(0)), to_glm(basis.getColumn(1)), to_glm(basis.getColumn(2))},
            to_glm(body.getLinearVelocity()),
            to_glm(body.getAngularVelocity())};
}

void RigidBodies::set_state(const BodyState& state) {
    btRigidBody& body = world_->player();
    const btMatrix3x3 rows(to_bullet(state.axes[0]), to_bullet(state.axes[1]),
                           to_bullet(state.axes[2]));
    body.setLinearVelocity(to_bullet(state.velocity));
    body.setAngularVelocity(to_bullet(state.spin));
    body.setCenterOfMassTransform(btTransform(rows.transpose(), to_bullet(state.position)));
}

void RigidBodies::begin_tick(const Neighbours& neighbours) { world_->begin_tick(neighbours); }
void RigidBodies::push(glm::vec3 force, glm::vec3 offset) {
    world_->player().applyForce(to_bullet(force), to_bullet(offset));
}
float RigidBodies::step(float seconds) { return world_->step(seconds); }
void RigidBodies::end_tick(std::vector<Car>& struck) { world_->end_tick(struck); }

}  // namespace malecon
