// Roofs, over footprints of any shape. There are three ways to make one:
// - Gabled, skillion and round roofs are the lowest of a few planes, cut to the footprint, with
//   gables wherever that is above the walls. So are hipped ones, over what is nearly a rectangle.
// - Other hipped roofs and mansards slope in from every wall to a smaller outline.
// - Pyramids, spires and domes shrink the outline to its middle.
#include <algorithm>
#include <set>

#include "city/objects/roofs.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

class RoofBuilder {
public:
    RoofBuilder(Mesh& mesh, const Solid& solid, Colour colour, Colour wall, const WallPaint& paint)
        : mesh_(mesh),
          out_(mesh.of(Material::facade)),
          solid_(solid),
          frame_(solid.footprint, solid.roof.facing),
          colour_(colour),
          wall_(wall),
          paint_(paint) {}

    void build() const {
        const float height = solid_.roof.height;
        const float width = frame_.half_width;
        const glm::vec2 across = frame_.across;
        // A plane from a height at the frame's edge, as shares of the roof's, to one at its middle.
        const auto plane = [&](glm::vec2 out, float at_edge, float at_middle) {
            return Slope{out * (at_edge - at_middle) * height / width, at_middle * height};
        };
        switch (solid_.roof.shape) {
            case RoofShape::gabled: return add_planes({plane(across, 0, 1), plane(-across, 0, 1)});
            case RoofShape::skillion: return add_planes({plane(across, 0, 0.5f)});
            case RoofShape::round:
                return add_planes({plane(across, 0, 2.8f), plane(across, 0.33f, 1.3f),
                                   plane(across, 0.7f, 1), plane(-across, 0, 2.8f),
                                   plane(-across, 0.33f, 1.3f), plane(-across, 0.7f, 1)});
            case RoofShape::hipped: {
                if (!frame_.is_filled || solid_.footprint.rings.size() > 1 || height < 0.2f * width)
                    return add_skirt(2 * height, false);
                const float hip = std::min(width, frame_.half_length);
                const Slope end{-frame_.along() * height / hip, height * frame_.half_length / hip};
                return add_planes(
                    {plane(across, 0, 1), plane(-across, 0, 1), end, {-end.rise, end.at_middle}});
            }
            case RoofShape::mansard: return add_skirt(0.4f * height, true);
            case RoofShape::pyramidal: return add_peak({{1, 0}, {0, 1}});
            case RoofShape::spire: return add_peak({{1, 0}, {0.6f, 0.12f}, {0, 1}});
            case RoofShape::dome:
                return add_peak({{1, 0},
                                 {0.95f, 0.31f},
                                 {0.81f, 0.59f},
                                 {0.59f, 0.81f},
                                 {0.31f, 0.95f},
                                 {0, 1}});
            case RoofShape::onion:
                return add_peak({{1, 0},
                                 {0.7f, 0.04f},
                                 {1, 0.22f},
                                 {0.95f, 0.4f},
                                 {0.55f, 0.6f},
                                 {0.15f, 0.75f},
                                 {0, 1}});
            case RoofShape::flat: return;
        }
    }

private:
    struct Slope {
        glm::vec2 rise;   // for each metre
        float at_middle;  // of the frame, above the walls
    };

    float height_on(const Slope& slope, glm::vec2 place) const {
        return slope.at_middle + glm::dot(slope.rise, place - frame_.middle);
    }

    void add_planes(std::initializer_list<Slope> slopes) const {
        const auto on = [&](const Slope& slope, glm::vec2 place) {
            return glm::vec3(
                place, solid_.top + std::clamp(height_on(slope, place), 0.0f, solid_.roof.height));
        };
        // Of a convex shape or a line, the part over which that slope is the lowest.
        const auto under = [&](const Slope& slope, Ring part) {
            for (const Slope& other : slopes)
                if (&other != &slope)
                    part = part_where(part, [&](glm::vec2 place) {
                        return height_on(other, place) - height_on(slope, place);
                    });
            return part;
        };
        std::size_t first = out_.size();
        for (const Ring& piece : convex_pieces())
            for (const Slope& slope : slopes) {
                const Ring part = under(slope, piece);
                for (std::size_t i = 2; i < part.size(); ++i)
                    add_face(out_, {on(slope, part[0]), on(slope, part[i - 1]), on(slope, part[i])},
                             colour_);
            }
        paint_bare(out_, first, layers::roof_tiles, paint_.trim);

        first = out_.size();
        for_each_edge(solid_.footprint, [&](glm::vec2 from, glm::vec2 to) {
            for (const Slope& slope : slopes) {
                const Ring part = under(slope, {from, to});
                if (part.empty()) continue;
                const auto [start, end] = std::ranges::minmax(
                    part, {}, [&](glm::vec2 place) { return glm::dot(place - from, to - from); });
                constexpr float unseen = 0.02f;  // metres
                if (height_on(slope, end) > unseen)
                    add_face(out_, {{start, solid_.top}, {end, solid_.top}, on(slope, end)}, wall_);
                if (height_on(slope, start) > unseen)
                    add_face(out_, {{start, solid_.top}, on(slope, end), on(slope, start)}, wall_);
            }
        });
        paint_bare(out_, first, paint_.bare, paint_.trim);
    }

    std::vector<Ring> convex_pieces() const {
        Ring hull = solid_.footprint.rings.front();
        make_convex_hull(hull);
        if (solid_.footprint.rings.size() == 1 &&
            hull.size() == solid_.footprint.rings.front().size())
            return {hull};
        std::vector<Ring> pieces;
        const std::vector<glm::vec2> corners = Region(solid_.footprint).triangles();
        for (std::size_t i = 0; i < corners.size(); i += 3)
            pieces.push_back({corners[i], corners[i + 1], corners[i + 2]});
        return pieces;
    }

    /// It slopes in by `depth` metres, or by less where the footprint is too narrow for that.
    void add_skirt(float depth, bool has_dormers) const {
        constexpr float least_left = 0.08f;  // of the area
        constexpr float shallowest = 0.3f;   // metres
        const Region whole(solid_.footprint);
        Region top = whole.grown(-depth);
        while (top.area() < least_left * whole.area() && depth > shallowest)
            top = whole.grown(-(depth *= 0.75f));
        std::set<std::pair<float, float>> eaves;
        for_each_edge(solid_.footprint,
                      [&](glm::vec2 corner, glm::vec2) { eaves.emplace(corner.x, corner.y); });
        const auto raised = [&](glm::vec2 corner) {
            return glm::vec3(
                corner,
                solid_.top + (eaves.contains({corner.x, corner.y}) ? 0 : solid_.roof.height));
        };
        const std::size_t first = out_.size();
        const std::vector<glm::vec2> corners = (whole - top).triangles();
        for (std::size_t i = 0; i < corners.size(); i += 3)
            add_face(out_, {raised(corners[i]), raised(corners[i + 1]), raised(corners[i + 2])},
                     colour_);
        paint_bare(out_, first, layers::roof_tiles, paint_.trim);
        if (has_dormers)
            for (Vertex& vertex : std::span(out_).subspan(first)) {
                vertex.paint.ground = layers::dormers;
                vertex.detail.wall = {vertex.detail.wall.bay,
                                      (vertex.position.z - solid_.top) / solid_.roof.height, 1,
                                      0.3f};
            }
        add_surface(mesh_.of(Material::plain), top, solid_.top + solid_.roof.height, colour_);
    }

    /// The tiers' heights are shares of the roof's.
    void add_peak(std::vector<Tier> tiers) const {
        Ring outline = solid_.footprint.rings.front();
        for (glm::vec2& corner : outline) corner -= frame_.middle;
        for (Tier& tier : tiers) tier.z *= solid_.roof.height;
        add_tiers(mesh_.of(Material::plain), {frame_.middle, solid_.top}, outline, tiers, colour_);
    }

    Mesh& mesh_;
    std::vector<Vertex>& out_;
    const Solid& solid_;
    RoofFrame frame_;
    Colour colour_;
    Colour wall_;
    WallPaint paint_;
};

}  // namespace

void add_roof(Mesh& mesh, const Solid& solid, Colour roof, Colour wall, const WallPaint& paint) {
    const RoofShape shape = solid.roof.height > 0 ? solid.roof.shape : RoofShape::flat;
    // A peak need not cover all of an outline that bends in.
    const bool is_peak =
        shape == RoofShape::pyramidal || (shape >= RoofShape::dome && shape <= RoofShape::onion);
    if (shape == RoofShape::flat || is_peak)
        add_surface(mesh.of(Material::plain), Region(solid.footprint), solid.top, roof);
    if (shape != RoofShape::flat) RoofBuilder(mesh, solid, roof, wall, paint).build();
}

}  // namespace malecon
