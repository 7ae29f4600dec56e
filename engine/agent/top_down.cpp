#include "top_down.hpp"

namespace malecon {
namespace {

namespace inks {
constexpr Colour land = Colour::hex(0x1c2a22);
constexpr Colour lane = Colour::hex(0x5a5f66);
constexpr Colour building = Colour::hex(0x8a6f58);
constexpr Colour route = Colour::hex(0xb48cff);
constexpr Colour vehicle = Colour::hex(0x3c9bff);
constexpr Colour person = Colour::hex(0xff5ad2);
constexpr Colour own = Colour::hex(0xffffff);
constexpr std::array lights{Colour::hex(0x20e040), Colour::hex(0xffc020), Colour::hex(0xff2020)};
}  // namespace inks

class Canvas {
public:
    Canvas(const Pose& pose, float metres, int pixels, std::span<std::uint8_t> bytes)
        : frame_(pose),
          pixels_(pixels),
          scale_(static_cast<float>(pixels) / metres),
          bytes_(bytes) {
        for (int row = 0; row < pixels; ++row) paint(row, 0, pixels, inks::land);
    }

    /// The pixels whose middles are within an odd number of the rings.
    void fill(std::span<const Ring> rings, Colour colour) {
        edges_.clear();
        Rect bounds;
        for (const Ring& ring : rings)
            for_each_edge(ring, [&](glm::vec2 from, glm::vec2 to) {
                bounds.add(edges_.emplace_back(pixel_of(from), pixel_of(to)).first);
            });
        for (int row = first_from(bounds.min.y); row < first_from(bounds.max.y); ++row) {
            const float y = static_cast<float>(row) + 0.5f;
            crossings_.clear();
            for (const auto& [from, to] : edges_)
                if ((from.y <= y) != (to.y <= y))
                    crossings_.push_back(std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y)));
            std::ranges::sort(crossings_);
            for (std::size_t i = 0; i + 1 < crossings_.size(); i += 2)
                paint(row, first_from(crossings_[i]), first_from(crossings_[i + 1]), colour);
        }
    }

    /// It is a pixel wide at least.
    void band(const Pose& from, const Pose& to, float width, Colour colour) {
        const float half = std::max(width, least()) / 2;
        const glm::vec2 start = from.position;
        const glm::vec2 end = to.position;
        quad_ = {start + left_of(from.forward()) * half, start - left_of(from.forward()) * half,
                 end - left_of(to.forward()) * half, end + left_of(to.forward()) * half};
        fill({&quad_, 1}, colour);
    }

    void box(const Pose& pose, glm::vec2 size, Colour colour) {
        const glm::vec3 half(pose.forward() * std::max(size.x, least()) / 2.0f, 0);
        band({pose.position - half, pose.heading}, {pose.position + half, pose.heading}, size.y,
             colour);
    }

private:
    float least() const { return 1.5f / scale_; }
    /// The car is a quarter of the way up.
    glm::vec2 pixel_of(glm::vec2 place) const {
        const glm::vec2 own = frame_.place_of(place) * scale_;
        return glm::vec2(0.5f, 0.75f) * static_cast<float>(pixels_) - glm::vec2(own.y, own.x);
    }
    int first_from(float edge) const {
        return static_cast<int>(
            std::clamp(std::ceil(edge - 0.5f), 0.0f, static_cast<float>(pixels_)));
    }
    void paint(int row, int first, int end, Colour colour) {
        for (int column = first; column < end; ++column)
            std::ranges::copy(std::array{colour.red, colour.green, colour.blue},
                              &bytes_[3 * (row * pixels_ + column)]);
    }

    CarFrame frame_;
    int pixels_;
    float scale_;  // pixels a metre
    std::span<std::uint8_t> bytes_;
    Ring quad_;
    std::vector<std::pair<glm::vec2, glm::vec2>> edges_;
    std::vector<float> crossings_;
};

}  // namespace

void draw_top_down(const TopDown& scene, int pixels, std::span<std::uint8_t> picture) {
    constexpr float stride = 2;  // metres of the route
    const auto& [city, car, course, seen, stop_line, metres] = scene;
    Canvas canvas(car.pose, metres, pixels, picture);
    const Rect area = Rect::around(
        glm::vec2(car.pose.position) + car.pose.forward() * metres / 4.0f, 0.75f * metres);
    city.building_index.for_each_in(area, [&](std::uint32_t index) {
        for (const Solid& solid : city.buildings[index].solids)
            canvas.fill(solid.footprint.rings, inks::building);
    });
    city.lane_index.for_each_in(area, [&](std::uint32_t index) {
        const std::span<const LanePoint> points = city.network.points(LaneId{index});
        const float width = city.network.road(city.network.lane(LaneId{index}).road).lane_width;
        for (std::size_t i = 1; i < points.size(); ++i)
            canvas.band(points[i - 1].pose, points[i].pose, width, inks::lane);
    });
    for (int i = 0; static_cast<float>(i + 1) * stride < std::min(metres, Course::reach); ++i)
        canvas.band(course.pose_ahead(static_cast<float>(i) * stride),
                    course.pose_ahead(static_cast<float>(i + 1) * stride), 0.6f, inks::route);
    if (stop_line)
        canvas.box(stop_line->first, {0.8f, 3.2f}, inks::lights.at(index_of(stop_line->second)));
    for (const Car& user : seen)
        canvas.box(user.pose, user.size(), user.look.is_person() ? inks::person : inks::vehicle);
    canvas.box(car.pose, car.size(), inks::own);
}

}  // namespace malecon
