#include <malecon/traffic/guests.hpp>

#include "bodies.hpp"

namespace malecon {
namespace {

constexpr float at_rest = 0.1f;  // metres a second
constexpr Tick parking = to_ticks(6);

/// Moves a driver to where its body is, and returns how many metres off its course that is.
float carry(Street& street, Slot slot, const Car& body) {
    const Driver& driver = street.drivers[slot];
    float& along = street.motions(slot, Motions::along);
    const Pose expected = street.pose_at(driver, along);
    const glm::vec2 offset = body.pose.position - expected.position;
    const float ahead = glm::dot(offset, expected.forward());
    along += ahead;
    street.motions(slot, Motions::speed) = std::max(body.speed, 0.0f);
    driver.guest->is_carried = true;
    watch_the_road(street, slot);
    const float overshoot = std::max(street.nose(slot) - driver.limit(), 0.0f);
    return glm::length(offset - expected.forward() * ahead) + overshoot +
           driver.length / 2 * (1 - glm::dot(expected.forward(), body.pose.forward())) * 4;
}

}  // namespace

EmptyStreets::EmptyStreets(const RoadNetwork& network, std::uint64_t seed, Tick now)
    : street_(std::make_unique<Street>(network, seed)), guests_(*street_) {
    street_->now = now;
}
EmptyStreets::~EmptyStreets() = default;
void EmptyStreets::advance_to(Tick now) { advance_street(*street_, now); }

bool Guests::enter(CarId id, Look look, LanePlace place, float speed, Orders orders) {
    drop_course(id);
    if (look.is_cyclist() && street_.cycling_lanes.empty())
        street_.cycling_lanes = cycling_lanes_of(street_.network);
    Guest& guest = street_.guests[id] = {std::move(orders)};
    if (barge_into_street(street_, id, look, place, speed, guest)) return true;
    street_.guests.erase(id);
    return false;
}

bool Guests::has_room_at(LanePlace place) const {
    constexpr float room = 2 * largest_radius;
    const float station = to_metres(place.offset);
    const auto [ahead, behind] = street_.neighbours_at(place.lane, station);
    const auto is_far = [&](TicketId id) {
        return id == TicketId::none || std::abs(street_.middle(street_.files[id].slot) -
                                                street_.files[id].start - station) > room;
    };
    return is_far(ahead) && is_far(behind) &&
           !street_.is_held(place.lane, {station - room, station + room});
}

bool Guests::has_course(CarId id) const { return street_.guests.contains(id); }
const Orders& Guests::orders_of(CarId id) const { return street_.guests.at(id).orders; }

void Guests::give(CarId id, Orders orders) {
    Guest& guest = street_.guests.at(id);
    if (orders.goals != guest.orders.goals || orders.speed == 0) give_up_claim(street_, guest.slot);
    guest.orders = std::move(orders);
    plan_passage(street_, guest.slot);
    look_about(street_, guest.slot);
}

Guidance Guests::guidance(CarId id, float metres) const {
    const Slot slot = street_.guests.at(id).slot;
    const Driver& driver = street_.drivers[slot];
    const bool stands = street_.speed(slot) < 0.01f;
    return {street_.point_at(driver,
                             street_.middle(slot) - street_.speed(slot) * tick_seconds + metres),
            stands ? -Motions::slowing : street_.motions(slot, Motions::acceleration),
            street_.car(slot).lamps};
}

std::optional<Pose> Guests::pose_ahead(CarId id, float metres) const {
    const Slot slot = street_.guests.at(id).slot;
    const Driver& driver = street_.drivers[slot];
    const Step& last = driver.path[driver.planned - 1];
    if (street_.nose(slot) + metres > last.start + street_.network.lane(last.lane).metres())
        return std::nullopt;
    return street_.pose_at(driver, street_.middle(slot) + metres);
}

void Guests::set_speed(CarId id, float speed) {
    Guest& guest = street_.guests.at(id);
    Motions& motions = street_.motions;
    const float room = std::min(motions(guest.slot, Motions::room),
                                motions(guest.slot, Motions::gap) - jam_distance);
    guest.orders.speed = speed;
    motions(guest.slot, Motions::speed) =
        std::min(speed, std::sqrt(2 * Motions::slowing * std::max(room, 0.0f)));
    look_about(street_, guest.slot);
}

void Guests::drop_course(CarId id) {
    if (const Slot slot = street_.slot_of(id); slot != no_slot) leave_street(street_, slot);
}

void Guests::move_body(const Car& car) {
    constexpr float well_on_it = 0.45f;  // metres off its course
    constexpr float strayed = 3;
    Body& body = street_.bodies.try_emplace(car.id, Body{car, street_.now}).first->second;
    if (body.is_wreck ? car.pose.position != body.car.pose.position : std::abs(car.speed) > at_rest)
        body.moved_at = street_.now;
    body.car = car;

    const Slot slot = street_.slot_of(car.id);
    const float off_course = slot == no_slot ? strayed : carry(street_, slot, car);
    if (off_course >= strayed) drop_course(car.id);
    const bool is_free = off_course >= strayed;
    if (!is_free && street_.drivers[slot].is_passing()) return;
    if (off_course < well_on_it && !street_.drivers[slot].has_barged)
        return street_.holds.set(car.id, {});

    HoldMaker maker(street_, car.pose.position,
                    sweep_of(car) + std::max(largest_radius, Footprint::of(car).radius() + 2));
    if (is_free) {
        maker.cover_with_its_sweep(car);
        if (!body.is_wreck) maker.claim_likely_way(car);
    } else {
        maker.cover(car.pose, car.look, Hold::Kind::body, car.speed);
    }
    maker.give_to(car.id, is_free && street_.now - body.moved_at >= (body.is_wreck ? 1 : parking));
}

void Guests::park_body(const Car& car) {
    street_.bodies[car.id] = {car, street_.now - parking};
    move_body(car);
}

void Guests::drop_body(CarId id) {
    if (street_.bodies.erase(id) > 0) street_.holds.set(id, {});
}

void Guests::wreck(Car car) {
    constexpr float longest_step = 1.5f;  // metres
    const std::optional<Car> before = this->car(car.id);
    if (!before || before->look != car.look ||
        glm::distance(before->pose.position, car.pose.position) > longest_step)
        return;
    if (const Slot slot = street_.slot_of(car.id); slot != no_slot) {
        street_.bodies[car.id] = {car, street_.now, true, street_.coast_of(slot)};
        leave_street(street_, slot);
    }
    street_.bodies.at(car.id).is_wreck = true;
    car.lamps = {.left = true, .right = true};
    move_body(car);
}

void Guests::find_wrecks(Tick ticks, std::vector<CarId>& ids) const {
    for (const auto& [id, body] : street_.bodies)
        if (body.is_wreck && street_.now - body.moved_at >= ticks) ids.push_back(id);
}

bool Guests::is_wreck(CarId id) const {
    const auto body = street_.bodies.find(id);
    return body != street_.bodies.end() && body->second.is_wreck;
}

void Guests::shift_lights(std::span<const LightShift> shifts) {
    street_.light_shifts.assign(shifts.begin(), shifts.end());
}

std::span<const LightShift> Guests::light_shifts() const { return street_.light_shifts; }

void Guests::hold_light(LaneId turn, std::optional<Light> light) {
    std::vector<HeldLight>& held = street_.held_lights;
    auto place = std::ranges::lower_bound(held, turn, {}, &HeldLight::turn);
    if (place != held.end() && place->turn == turn) {
        if (place->light == light) return;
        place = held.erase(place);
    }
    if (light) held.insert(place, {turn, *light, street_.now});
}

std::span<const HeldLight> Guests::held_lights() const { return street_.held_lights; }

void Guests::find_cars(std::vector<Car>& cars) const {
    for (const auto& [id, guest] : street_.guests)
        if (!guest.is_carried) cars.push_back(street_.car(guest.slot));
    for (const auto& [id, body] : street_.bodies)
        if (index_of(id) >= first_guest_id && !is_a_cyclist(id)) cars.push_back(body.car);
}

std::optional<Car> Guests::car(CarId id) const {
    if (const auto body = street_.bodies.find(id); body != street_.bodies.end())
        return body->second.car;
    const Slot slot = street_.slot_of(id);
    return slot == no_slot ? std::nullopt : std::optional(street_.car(slot));
}

}  // namespace malecon
