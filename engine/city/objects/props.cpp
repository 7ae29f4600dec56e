#include "props.hpp"

#include <tbb/parallel_for.h>

#include "city/roads/structures.hpp"
#include "city/swath.hpp"
#include "roofs.hpp"

namespace malecon {
namespace {

/// Turns keep more clear, which leaves people room to cross at the corners.
bool is_off_the_road(const Streets& city, const Swath& swath) {
    constexpr float from_turns = 4;  // metres
    return is_clear_of_lanes(city, swath, from_turns, [](const Lane& lane) {
        return std::optional(lane.is_turn ? from_turns : 2 + lane.cycle_width());
    });
}

bool has_room_for(const Townscape& city, const PropPiece& piece) {
    constexpr float edge_of_town = 20;  // metres within the grid
    const Swath swath{piece.from, piece.to, half_width_of(piece)};
    const glm::vec3 foot = city.ground().under(piece.middle());
    if (!city.grid.bounds().grown(-edge_of_town).contains(foot) || city.land.water_at(foot) ||
        is_near_slab(city, foot, glm::distance(piece.from, piece.to) / 2 + swath.margin,
                     foot.z - roof_depth, foot.z + piece.height + deck_thickness))
        return false;
    if (piece.kind == Prop::Kind::railway || piece.kind == Prop::Kind::tramway) return true;
    bool is_clear = is_off_the_road(city, swath);
    city.footway_index.for_each_in(swath.bounds(), [&](std::uint32_t index) {
        const FootwayPiece& way = city.footways[index];
        is_clear = is_clear && !swath.grown(0.7f).meets(way.from, way.to);
    });
    return is_clear;
}

/// Halves what is too long or has no room.
void add_pieces(const Townscape& city, const PropPiece& piece, std::vector<PropPiece>& pieces) {
    constexpr float shortest = 1.5f;  // metres, worth halving
    const float longest = city.ground().is_flat() ? 16 : 5;
    const float length = glm::distance(piece.from, piece.to);
    if (length < 0.05f || !city.grid.bounds().overlaps(bounds_of(std::array{piece.from, piece.to})))
        return;
    if (length <= longest && has_room_for(city, piece)) return pieces.push_back(piece);
    if (length < shortest) return;
    add_pieces(city, {piece.kind, piece.from, piece.middle(), piece.height}, pieces);
    add_pieces(city, {piece.kind, piece.middle(), piece.to, piece.height}, pieces);
}

/// Toward the nearest footway or road. One that stands on the road is taken to be beside it.
std::optional<glm::vec2> facing_at(const Townscape& city, glm::vec2 place, bool heeds_footways) {
    float least = 30;  // metres
    std::optional<glm::vec2> facing;
    const auto consider = [&](glm::vec2 from, glm::vec2 to) {
        const float gap = glm::distance(nearest_on_segment(from, to, place), place);
        if (gap >= least || from == to) return;
        least = gap;
        facing = glm::normalize(left_of(to - from)) *
                 (cross(to - from, place - from) > 0 ? -1.0f : 1.0f);
    };
    const Rect near = Rect::around(place, least);
    city.road_index.for_each_in(near, [&](std::uint32_t index) {
        const Polyline& centre = city.network.road(RoadId{index}).centre;
        for (std::size_t i = 1; i < centre.size(); ++i) consider(centre[i - 1], centre[i]);
    });
    if (heeds_footways)
        city.footway_index.for_each_in(near, [&](std::uint32_t index) {
            consider(city.footways[index].from, city.footways[index].to);
        });
    return facing;
}

/// It steps back until it has room.
void add_seat(const Townscape& city, const Prop& seat, std::vector<PropPiece>& pieces) {
    const bool is_bench = seat.kind == Prop::Kind::bench;
    const std::optional<glm::vec2> facing = facing_at(city, seat.line.front(), is_bench);
    if (!facing) return;
    const glm::vec2 half = -left_of(*facing) * (is_bench ? 0.85f : 1.8f);
    const glm::vec2 front = *facing * (is_bench ? 0 : shelter_depth);
    for (int step = 0; step < (is_bench ? 4 : 14); ++step) {
        const glm::vec2 back = seat.line.front() - *facing * 0.5f * static_cast<float>(step);
        const PropPiece piece{seat.kind, back - half, back + half, is_bench ? 0.95f : 2.7f};
        if (has_room_for(city, piece) &&
            is_off_the_road(city, {piece.from + front, piece.to + front, 0}))
            return pieces.push_back(piece);
    }
}

/// Rows of stalls back to back, with aisles between them, along its length.
void add_stalls(const Townscape& city, const Polygon& car_park, std::vector<PropPiece>& pieces) {
    constexpr float width = 2.6f;  // metres, as are the next two
    constexpr float depth = 4.8f;
    constexpr float period = 2 * depth + 6;
    constexpr float longest = 500;
    const RoofFrame frame(car_park);
    if (frame.half_length > longest) return;
    const Cell count(2 * frame.half_width / period + 1, 2 * frame.half_length / width);
    CellRange{{0, 1}, count}.for_each([&](Cell stall) {
        const glm::vec2 spine =
            frame.middle +
            frame.across * (static_cast<float>(stall.x) * period + 0.2f - frame.half_width) +
            frame.along() * (static_cast<float>(stall.y) * width - frame.half_length);
        for (const float side : {-depth, depth})
            if (const PropPiece line{Prop::Kind::stall_line, spine, spine + frame.across * side, 0};
                contains(car_park, glm::mix(line.from, line.to, 0.1f)) &&
                contains(car_park, line.to) && has_room_for(city, line))
                pieces.push_back(line);
    });
}

}  // namespace

float half_width_of(const PropPiece& piece) {
    switch (piece.kind) {
        case Prop::Kind::wall: return 0.15f;
        case Prop::Kind::hedge: return 0.4f;
        case Prop::Kind::bench: return 0.45f;
        case Prop::Kind::railway: return 1.9f;
        case Prop::Kind::tramway: return 1.25f;
        default: return 0.06f;
    }
}

void lay_props(Townscape& city, std::span<const Prop> props) {
    std::vector<std::vector<PropPiece>> laid(props.size() + city.areas.size());
    tbb::parallel_for(std::size_t{0}, laid.size(), [&](std::size_t i) {
        if (i >= props.size()) {
            if (const Area& area = city.areas[i - props.size()]; area.cover == Cover::car_park)
                add_stalls(city, area.shape, laid[i]);
            return;
        }
        const auto& [kind, line, height] = props[i];
        if (kind == Prop::Kind::bench || kind == Prop::Kind::shelter)
            return add_seat(city, props[i], laid[i]);
        for (std::size_t point = 1; point < line.size(); ++point)
            add_pieces(city, {kind, line[point - 1], line[point], height}, laid[i]);
    });
    std::vector<Rect> places;
    for (const std::vector<PropPiece>& pieces : laid)
        for (const PropPiece& piece : pieces) {
            city.props.push_back(piece);
            places.push_back(bounds_of(std::array{piece.from, piece.to})
                                 .grown(half_width_of(piece) + shelter_depth));
        }
    city.prop_index = {
        Grid::covering(city.grid.bounds(), (places.empty() ? 64.0f : 1.0f) * grid_cell_size),
        std::move(places)};
}

}  // namespace malecon
