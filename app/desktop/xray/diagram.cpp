#include "diagram.hpp"

#include <algorithm>

#include "method_key.hpp"

namespace malecon {
namespace {

constexpr std::size_t most_volumes = 1500;  // more are thinned out
constexpr float nearby = 90;                // metres within which prisms are shown

class Draughtsman : Diagram {
public:
    Draughtsman(const Diagram& diagram, const View& view, const Rect& area)
        : Diagram(diagram),
          area_(area),
          frustum_(view),
          driver_(frame.views.front().eye),
          out_{view, city.ground().at(driver_), Sketch(city.ground()), Sketch(city.ground())} {}

    Blueprint draw() {
        hills();
        streets();
        if (layers.shows(Layer::lanes)) lanes();
        if (layers.shows(Layer::protected_roads)) protected_roads();
        if (layers.shows(Layer::sweep)) swept_cells();
        visible_ground();
        buildings();
        fittings();
        culling_steps();
        if (layers.shows(Layer::prisms)) prisms();
        if (layers.shows(Layer::volumes)) volumes();
        if (layers.shows(Layer::relocation)) relocations();
        people();
        cars();
        craft();
        driver();
        return std::move(out_);
    }

private:
    bool shows(const Rect& rect) const {
        const float z = city.ground().at(rect.centre());
        const float uneven = city.ground().is_flat() ? 0 : glm::length(rect.size()) / 2;
        return frustum_.may_see({rect, z - uneven, z + uneven + traffic_height});
    }
    /// Metres, in step with the distance, so that a mark keeps its size on the screen.
    float mark_size(glm::vec3 at) const { return glm::distance(at, out_.view.eye) / 100; }

    void hills() {
        std::vector<ObjectId> tiles;
        for (std::size_t i = city.objects.size() - city.land_tiles.size(); i < city.objects.size();
             ++i)
            if (frustum_.may_see(city.objects[i].bounds)) tiles.push_back(static_cast<ObjectId>(i));
        out_.hills = {{colours::hill, std::move(tiles)}};
    }

    void streets() {
        city.road_index.for_each_in(area_, [&](std::uint32_t index) {
            const Road& road = city.network.road(RoadId{index});
            if (shows(city.road_index.rect(index)))
                out_.ground.band(road.centre, road.width(), ink(colours::road));
        });
    }

    void lanes() {
        city.lane_index.for_each_in(area_, [&](std::uint32_t index) {
            if (!city.network.lane(LaneId{index}).carries_traffic() ||
                !shows(city.lane_index.rect(index)))
                return;
            const std::span<const LanePoint> points = city.network.points(LaneId{index});
            for (std::size_t i = 1; i < points.size(); ++i)
                out_.ground.line(points[i - 1].pose.position, points[i].pose.position, 1,
                                 ink(colours::faint, 150));
        });
    }

    void protected_roads() {
        for (const RoadId id : survey.protected_roads) {
            const Road& road = city.network.road(id);
            out_.marks.band(road.centre, road.width(), ink(colours::drawn, 70));
        }
    }

    void swept_cells() {
        for (std::size_t i = 0; i < survey.swept_cells.size(); ++i) {
            const float order =
                static_cast<float>(i) / static_cast<float>(survey.swept_cells.size());
            const std::uint32_t colour =
                colours::between(colours::sight, 0x8a5cff, std::sqrt(order));
            const Rect square = survey.swept_cells[i].grown(-1);
            out_.marks.fill(square, ink(colour, 45));
            out_.marks.outline(square.corners(), 1, ink(colour, 170));
            if (i > 0 && survey.swept_cells[i - 1].overlaps(survey.swept_cells[i]))
                out_.marks.line(city.ground().under(survey.swept_cells[i - 1].centre()),
                                city.ground().under(square.centre()), 2, ink(colour));
        }
    }

    void visible_ground() {
        if (layers.shows(Layer::pvs))
            for (const Rect& run : survey.pvs_ground)
                out_.ground.fill(run, ink(colours::accent, 60));
        for (const Rect& run : survey.visible_ground)
            out_.ground.fill(run, ink(colours::sight, 110));
        for (const Ring& frustum : survey.frustums) {
            if (city.ground().is_flat()) out_.marks.fill(frustum, 0, ink(colours::sight, 12));
            out_.marks.outline(frustum, 1.6f, ink(colours::sight));
        }
    }

    void buildings() {
        out_.buildings = {{colours::building_drawn, {}},
                          {colours::building_kept, {}},
                          {colours::building_hidden, {}}};
        city.building_index.for_each_in(area_, [&](std::uint32_t index) {
            const ObjectId object{index};
            if (!frustum_.may_see(city.objects[index].bounds)) return;
            const bool is_drawn = std::ranges::binary_search(frame.objects, object);
            const bool is_kept =
                layers.shows(Layer::pvs) && std::ranges::binary_search(survey.pvs_objects, object);
            out_.buildings[is_drawn ? 0 : (is_kept ? 1 : 2)].objects.push_back(object);
        });
    }

    void fittings() {
        for (const ObjectId object : frame.objects)
            if (const StaticObject& drawn = city.objects[index_of(object)];
                drawn.kind == StaticObject::Kind::fitting)
                out_.marks.fill(drawn.bounds.ground.corners(), drawn.bounds.bottom,
                                ink(colours::building_drawn, 130));
    }

    void culling_steps() {
        using Kind = CullingStep::Kind;
        for (const auto& [kind, corners, bottom, top] : steps) {
            if (!area_.overlaps(bounds_of(corners))) continue;
            const bool is_bold = kind == Kind::occluder || kind == Kind::opening;
            const float ground = city.ground().at(corners.front());
            const float z =
                kind == Kind::occluder && top > ground ? top : (top < ground ? bottom : ground);
            out_.marks.outline(corners, z, is_bold ? 2.0f : 1.1f, ink_of(kind));
        }
    }

    void craft() {
        for (const Survey::Car& one : survey.craft) {
            const glm::vec2 middle = one.pose.position;
            const glm::vec2 ahead = one.pose.forward() * craft_radius * 0.7f;
            const std::array arrow{middle + ahead, middle - ahead + left_of(ahead) / 2.0f,
                                   middle - ahead - left_of(ahead) / 2.0f};
            const Ink colour = ink(colours::of(state_of(one.reason)));
            out_.marks.fill(arrow, one.pose.position.z, colour);
            out_.marks.line(city.ground().under(middle), one.pose.position + glm::vec3(0, 0, 1), 1,
                            colour);
            if (layers.shows(Layer::volumes) && !one.volume.empty())
                out_.marks.outline(one.volume.corners(), one.pose.position.z, 1.2f,
                                   ink(colours::asleep, 120));
        }
    }

    void prisms() {
        const auto cage = [&](const Prism& prism) {
            for (const Ring& ring : prism.footprint.rings)
                out_.marks.cage(ring, prism.height, 1, ink(colours::prism, 190));
        };
        if (settings.pvs_method == PvsMethod::fused)
            city.pvs_scene.blocks().for_each_occluder_in(Rect::around(driver_, nearby), cage);
        else
            city.pvs_scene.blocks().for_each_prism_in(Rect::around(driver_, nearby), cage);
    }

    void volumes() {
        constexpr float plenty = 5;  // seconds left
        const std::size_t stride = 1 + survey.cars.size() / most_volumes;
        for (const Survey::Car& car : survey.cars) {
            if (car.volume.empty() || index_of(car.id) % stride != 0 || !shows(car.volume))
                continue;
            const float left = static_cast<float>(car.expiry - frame.tick) * tick_seconds;
            const std::uint32_t colour =
                colours::between(colours::expiring, colours::asleep, std::min(left / plenty, 1.0f));
            // Large volumes lie in heaps, so they are drawn more faintly.
            const float weight = std::min(2500 / (car.volume.size().x * car.volume.size().y), 1.0f);
            out_.marks.fill(car.volume, ink(colour, static_cast<std::uint32_t>(40 * weight)));
            out_.marks.outline(car.volume.corners(), 1.2f,
                               ink(colour, static_cast<std::uint32_t>(40 + 190 * weight)));
        }
    }

    void relocations() {
        for (const glm::vec2 point : survey.relocation_points)
            for (const float radius : {1.2f, 2.0f})
                out_.marks.circle(point, radius * mark_size(city.ground().under(point)), 1.8f,
                                  ink(colours::relocation));

        constexpr int pieces = 24;
        for (const Relocation& move : survey.relocations) {
            const float fading =
                std::max(1 - static_cast<float>(frame.tick - move.tick) * tick_seconds / 3, 0.0f);
            const float rise = std::min(glm::distance(move.from, move.to), 500.0f) / 2;
            const auto at = [&](int step) {
                const float share = static_cast<float>(step) / pieces;
                return glm::mix(city.ground().under(move.from), city.ground().under(move.to),
                                share) +
                       glm::vec3(0, 0, rise * share * (1 - share));
            };
            for (int step = 1; step <= pieces; ++step)
                out_.marks.line(at(step - 1), at(step), 1.5f,
                                ink(colours::relocation,
                                    static_cast<std::uint32_t>(fading * 220) * step / pieces));
        }
    }

    void people() {
        const std::size_t stride = 1 + survey.people.size() / (4 * most_volumes);
        for (const Survey::Car& person : survey.people) {
            const glm::vec3 foot = person.pose.position;
            const Rect dot = Rect::around(foot, std::max(mark_size(foot) / 6, 0.3f));
            if ((person.reason == Reason::may_be_seen || index_of(person.id) % stride == 0) &&
                shows(dot))
                out_.marks.fill(dot.corners(), foot.z + person.look.vehicle().height,
                                ink(colours::of(state_of(person.reason))));
        }
    }

    void cars() {
        for (const Survey::Car& car : survey.cars) {
            if (!shows(Rect::around(car.pose.position, car.look.radius()))) continue;
            const VehicleModel& body = car.look.vehicle();
            const float scale = std::max(mark_size(car.pose.position) / 3, 1.0f);
            const glm::vec2 middle = car.pose.position;
            const glm::vec2 along = car.pose.forward() * body.length / 2.0f * std::sqrt(scale);
            const glm::vec2 across = left_of(car.pose.forward()) * body.width / 2.0f * scale;
            const std::array shape{middle - along - across, middle + along * 0.6f - across,
                                   middle + along, middle + along * 0.6f + across,
                                   middle - along + across};
            const Ink colour = ink(colours::of(state_of(car.reason)));
            out_.marks.outline(shape, car.pose.position.z + body.height, 3.5f,
                               ink(colours::night, 200));
            out_.marks.fill(shape, car.pose.position.z + body.height, colour);
            out_.marks.outline(shape, car.pose.position.z + body.height, 1, colour);
            if (scale == 1) out_.marks.cage(shape, car.pose.position.z + body.height, 1, colour);
        }
        if (chosen == nullptr) return;
        out_.marks.circle(chosen->pose.position, 3 + mark_size(chosen->pose.position), 2,
                          ink(colours::text));
        if (!chosen->volume.empty())
            out_.marks.cage(chosen->volume.corners(), chosen->pose.position.z + traffic_height, 2,
                            ink(colours::text));
    }

    void driver() {
        if (layers.shows(Layer::cell))
            for (const Rect& cell : survey.eye_cells)
                out_.marks.cage(
                    cell.corners(),
                    city.pvs_scene.highest_eye(city.pvs_scene.eye_grid().cell_at(cell.centre())),
                    1.4f, ink(colours::text));
        const glm::vec2 eye = driver_;
        const glm::vec2 ahead =
            glm::normalize(glm::vec2(frame.views.front().forward)) * 1.3f * mark_size(driver_);
        const std::array arrow{eye + ahead, eye - ahead * 0.7f + left_of(ahead) * 0.7f,
                               eye - ahead * 0.7f - left_of(ahead) * 0.7f};
        out_.marks.fill(arrow, driver_.z, ink(colours::text));
        out_.marks.outline(arrow, driver_.z, 1, ink(colours::text));
    }

    Rect area_;
    Frustum frustum_;
    glm::vec3 driver_;
    Blueprint out_;
};

}  // namespace

Blueprint Diagram::draw(const View& view, const Rect& area) const {
    return Draughtsman(*this, view, area).draw();
}

}  // namespace malecon
