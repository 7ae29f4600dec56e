#include "bodies.hpp"

namespace malecon {
namespace {

/// Where a point is beside a lane, or beside its line drawn on straight.
struct Beside {
    float station;
    float left;
    glm::vec2 forward;
    float height;
};

Beside beside(const RoadNetwork& network, LaneId lane, glm::vec2 point) {
    const std::span<const LanePoint> points = network.points(lane);
    Beside nearest{};
    float least = std::numeric_limits<float>::max();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const glm::vec3 from = points[i - 1].pose.position;
        const float length = to_metres(points[i].distance - points[i - 1].distance);
        const glm::vec2 forward = glm::vec2(points[i].pose.position - from) / length;
        const glm::vec2 offset = point - glm::vec2(from);
        const float along = glm::dot(offset, forward);
        const float within = std::clamp(along, 0.0f, length);
        const float gap = glm::length(offset - forward * within);
        if (gap >= least) continue;
        least = gap;
        const bool is_beyond = (i == 1 && along < 0) || (i + 1 == points.size() && along > length);
        const float left = forward.x * offset.y - forward.y * offset.x;
        nearest = {to_metres(points[i - 1].distance) + (is_beyond ? along : within),
                   is_beyond ? left : std::copysign(gap, left), forward,
                   std::lerp(from.z, points[i].pose.position.z, within / length)};
    }
    return nearest;
}

/// The one that its indicator points to, or else the one that goes on.
LaneId likely_exit(const RoadNetwork& network, const Lane& lane, Lamps lamps) {
    const Side shown =
        lamps.left == lamps.right ? Side::neither : (lamps.left ? Side::left : Side::right);
    return network.exit_from(lane, network.likeliest_exit(lane),
                             [&](LaneId exit) { return network.lane(exit).side == shown; });
}

/// Metres along a lane of the first tail beyond `station`.
float next_tail(const Street& street, LaneId lane, float station) {
    const TicketId ahead = street.neighbours_at(lane, station).ahead;
    return ahead == TicketId::none ? Leader::nobody : street.tail(street.files[ahead]);
}

}  // namespace

HoldMaker::HoldMaker(Street& street, glm::vec3 middle, float radius) : street_(street) {
    holds().clear();
    street.conflicts.find_lanes({glm::vec2(middle) - radius, glm::vec2(middle) + radius},
                                street.scratch_lanes);
}

void HoldMaker::cover_in_pieces(const Car& car, Hold::Kind kind, float speed) {
    const Footprint whole = Footprint::of(car);
    const glm::vec2 count = glm::ceil(whole.half_size / largest_radius);
    const glm::vec2 half = whole.half_size / count;
    for (int along = 0; along < static_cast<int>(count.x); ++along)
        for (int across = 0; across < static_cast<int>(count.y); ++across) {
            const glm::vec2 shift = (2.0f * glm::vec2(along, across) + 1.0f - count) * half;
            cover({whole.middle + whole.forward * shift.x + whole.left() * shift.y, whole.forward,
                   half},
                  car.pose.position.z + car.slope * shift.x, kind, speed);
        }
}

void HoldMaker::cover(const Footprint& body, float height, Hold::Kind kind, float speed) {
    for (const LaneId id : street_.scratch_lanes) {
        const Lane& lane = street_.network.lane(id);
        const float half_a_car = lane.side == Side::neither ? 1.3f : 1.7f;  // with its swing
        const Beside at = beside(street_.network, id, body.middle);
        const float half_length = body.extent_along(at.forward);
        const float half_width = body.extent_along({-at.forward.y, at.forward.x});
        const Stretch stretch{at.station - half_length, at.station + half_length};
        if (std::abs(at.left) > half_width + half_a_car || !stretch.overlaps({0, lane.metres()}) ||
            std::abs(at.height - height) > traffic_height)
            continue;
        const auto known = std::ranges::find_if(
            holds(), [&](const Hold& hold) { return hold.lane == id && hold.kind == kind; });
        if (known != holds().end()) {
            known->stretch = {std::min(known->stretch.from, stretch.from),
                              std::max(known->stretch.to, stretch.to)};
            known->across = {std::min(known->across.from, at.left - half_width),
                             std::max(known->across.to, at.left + half_width)};
            known->until = known->stretch.to;
            continue;
        }
        const float alignment = glm::dot(at.forward, body.forward);
        holds().push_back({id,
                           kind,
                           stretch,
                           {at.left - half_width, at.left + half_width},
                           alignment,
                           speed * alignment,
                           stretch.to});
    }
}

void HoldMaker::cover_with_its_sweep(const Car& car) {
    constexpr float stride = 3;  // metres
    cover_in_pieces(car, Hold::Kind::body, car.speed);
    Car later = car;
    Pose& pose = later.pose;
    for (int left = static_cast<int>(std::lround(sweep_of(car) / stride)); left > 0; --left) {
        const float step = std::copysign(stride, car.speed);
        pose.heading += car.curvature * step / 2;
        pose.position += glm::vec3(pose.forward(), car.slope) * step;
        pose.heading += car.curvature * step / 2;
        cover_in_pieces(later, Hold::Kind::reserved, 0);
    }
    // An arc would soon stray into the lanes alongside.
    std::erase_if(holds(), [](const Hold& hold) {
        return hold.kind == Hold::Kind::reserved && std::abs(hold.alignment) > same_way;
    });
}

void HoldMaker::claim_likely_way(const Car& car) {
    constexpr float notice = 4;    // seconds
    constexpr float on_it = 1.8f;  // metres from a lane's middle
    // NOLINTNEXTLINE(modernize-loop-convert): claiming appends holds
    for (std::size_t i = 0, count = holds().size(); i < count; ++i)
        if (const Hold hold = holds()[i];
            hold.kind == Hold::Kind::body && hold.alignment > same_way &&
            std::abs(hold.across.from + hold.across.to) < 2 * on_it && car.speed > 1)
            claim_onward(car, hold, notice * car.speed);
}

/// The claim ends at a car ahead, whose own claim goes on from there, and at a light that it can
/// stop for.
void HoldMaker::claim_onward(const Car& car, Hold hold, float metres) {
    constexpr float firm_braking = 4;  // metres a second squared
    const RoadNetwork& network = street_.network;
    hold.kind = Hold::Kind::coming;
    while (true) {
        const Lane& lane = network.lane(hold.lane);
        hold.until =
            std::min(hold.stretch.to + metres, next_tail(street_, hold.lane, hold.stretch.to));
        const LaneId exit = lane.is_turn ? lane.first_exit : likely_exit(network, lane, car.lamps);
        const Lane& turn = network.lane(exit);
        if (!lane.is_turn &&
            (turn.must_stop || street_.signal_of(turn).light_at(street_.now) != Light::green) &&
            network.stop_line(hold.lane) - hold.stretch.to >
                car.speed * car.speed / (2 * firm_braking))
            hold.until = std::min(hold.until, network.stop_line(hold.lane));
        holds().push_back(hold);
        if (hold.until <= lane.metres()) return;
        hold.lane = exit;
        hold.stretch = {hold.stretch.from - lane.metres(), hold.stretch.to - lane.metres()};
    }
}

void HoldMaker::give_to(CarId owner, bool is_parked) {
    constexpr float room = 14;  // metres
    for (Hold& hold : holds()) {
        if (hold.kind != Hold::Kind::body) continue;
        hold.is_parked = is_parked;
        hold.has_room_ahead =
            is_parked || std::min(next_tail(street_, hold.lane, hold.stretch.to),
                                  street_.network.stop_line(hold.lane)) > hold.stretch.to + room;
    }
    street_.holds.set(owner, holds());
}

}  // namespace malecon
