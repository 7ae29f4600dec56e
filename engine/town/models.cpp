#include "models.hpp"

#include <numeric>
#include <utility>

#include "mesh/meshes.hpp"

namespace malecon {
namespace {

using Face = std::vector<std::uint32_t>;

/// Its sides, its top and its bottom.
void extrude(Part& part, const Ring& ring) {
    const auto count = static_cast<std::uint32_t>(ring.size());
    for (const float z : {part.at.z, part.at.z + part.size.z})
        for (const glm::vec2 corner : ring) part.vertices.emplace_back(corner, z);
    for (std::uint32_t i = 0; i < count; ++i)
        part.faces.push_back({i, (i + 1) % count, count + (i + 1) % count, count + i});
    Face cap(count);
    std::iota(cap.begin(), cap.end(), count);
    part.faces.push_back(cap);
    std::iota(cap.rbegin(), cap.rend(), 0);
    part.faces.push_back(cap);
}

/// By Newell's method. Its length is twice the area.
glm::vec3 normal_of(const Part& mesh, const Face& face) {
    glm::vec3 normal{};
    const glm::vec3 first = mesh.vertices[face.front()];
    for (std::size_t i = 2; i < face.size(); ++i)
        normal += glm::cross(mesh.vertices[face[i - 1]] - first, mesh.vertices[face[i]] - first);
    return normal;
}

/// Three of its vertices for each triangle.
Face triangles_in(const Part& mesh, const Face& face) {
    const glm::vec3 normal = normal_of(mesh, face);
    if (face.size() == 3) return face;
    if (glm::length(normal) == 0) return {};
    const glm::vec3 out = glm::normalize(normal);
    const glm::vec3 right =
        glm::normalize(glm::cross(std::abs(out.z) < 0.7f ? up : glm::vec3(0, 1, 0), out));
    Ring flat;
    for (const std::uint32_t vertex : face)
        flat.emplace_back(glm::dot(mesh.vertices[vertex], right),
                          glm::dot(mesh.vertices[vertex], glm::cross(out, right)));
    Face corners;
    for (const glm::vec2 corner : Region(Polygon{{flat}}).triangles())
        corners.push_back(
            face[std::ranges::min_element(
                     flat, {}, [&](glm::vec2 own) { return glm::distance(own, corner); }) -
                 flat.begin()]);
    return corners;
}

bool is_closed_and_convex(std::span<const Facet> facets) {
    constexpr std::size_t most = 300;
    constexpr float hair = 0.01f;  // metres
    if (facets.size() > most) return false;
    glm::vec3 sum{};
    float area = 0;
    for (const auto& [corners, colour] : facets) {
        const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        sum += normal;
        area += glm::length(normal);
        for (const Facet& other : facets)
            for (const glm::vec3 corner : other.corners)
                if (glm::dot(corner - corners[0], normal) > hair * glm::length(normal))
                    return false;
    }
    return glm::length(sum) < 0.001f * area;
}

/// The convex hull of where they cross a height.
Region section_of(std::span<const Facet> facets, float z) {
    Ring points;
    for (const auto& [corners, colour] : facets)
        for (std::size_t i = 0; i < 3; ++i)
            if (const glm::vec3 from = corners[i], to = corners[(i + 1) % 3];
                from.z < z && to.z >= z)
                points.emplace_back(glm::mix(from, to, (z - from.z) / (to.z - from.z)));
    if (points.size() >= 3) make_convex_hull(points);
    return points.size() < 3 ? Region() : Region(Polygon{{points}});
}

/// Of a part that stands on the ground. A convex one holds all that lies between two of its
/// sections. Of any other nothing is known, so it gets a solid that stops cars and hides nothing.
void add_solids(const Part& part, const Siting& siting, std::span<const Facet> facets,
                std::vector<Solid>& solids) {
    constexpr float inset = 0.02f;  // metres, as is the next
    constexpr float kerb = 0.5f;
    const auto [ground, bottom, top] = bounds_of(facets);
    if (bottom > inset || top < 4 * inset) return;
    Region footprint = section_of(facets, 2 * inset);
    float height = std::min(top, kerb);
    if (part.form == Part::Form::extrusion) {
        Ring ring = part.outline;
        for (glm::vec2& corner : ring) corner = siting.of(corner);
        footprint = Region(Polygon{{ring}});
        height = top - inset;
    } else if (is_closed_and_convex(facets)) {
        const auto within = [&](float share) {
            return footprint & section_of(facets, share * top - inset);
        };
        const float share = std::ranges::max({1.0f, 0.75f, 0.5f}, {},
                                             [&](float one) { return one * within(one).area(); });
        footprint = within(share);
        height = share * top - inset;
    }
    for (Polygon& piece : footprint.grown(-inset).polygons())
        solids.push_back({std::move(piece), 0, height});
}

Building bare_model() { return {.solids = {}, .facade = Facade::blank, .is_counted = false}; }

}  // namespace

Part as_mesh(Part part) {
    const Part::Form form = std::exchange(part.form, Part::Form::mesh);
    if (form == Part::Form::mesh) return part;
    Ring ring = form == Part::Form::cylinder ? regular_ring(part.sides)
                                             : Ring{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const Siting siting{part.at, part.heading};
    for (glm::vec2& corner : ring) corner = siting.of(corner * glm::vec2(part.size) / 2.0f);
    if (form != Part::Form::roof) {
        extrude(part, form == Part::Form::extrusion ? part.outline : ring);
        return part;
    }
    for (const glm::vec2 corner : ring) part.vertices.emplace_back(corner, part.at.z);
    for (const glm::vec2 end : {ring[3] + ring[0], ring[1] + ring[2]})
        part.vertices.emplace_back(end / 2.0f, part.at.z + part.size.z);
    part.faces = {{0, 1, 5, 4}, {2, 3, 4, 5}, {1, 2, 5}, {3, 0, 4}, {3, 2, 1, 0}};
    return part;
}

std::vector<Facet> facets_of(const Part& mesh, const Siting& siting,
                             std::vector<std::size_t>* faces) {
    std::vector<Facet> facets;
    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        const Face corners = triangles_in(mesh, mesh.faces[face]);
        const auto at = [&](std::size_t i) { return siting.of(mesh.vertices[corners[i]]); };
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            facets.push_back({{at(i), at(i + 1), at(i + 2)},
                              face < mesh.colours.size() ? mesh.colours[face] : mesh.colour});
            if (faces != nullptr) faces->push_back(face);
        }
    }
    return facets;
}

Building model_of(const Town::Object& object, const Siting& siting) {
    Building model = bare_model();
    for (const Part& part : object.parts) {
        const std::vector<Facet> facets = facets_of(as_mesh(part), siting);
        if (object.is_solid && !facets.empty()) add_solids(part, siting, facets, model.solids);
        model.facets.insert(model.facets.end(), facets.begin(), facets.end());
    }
    return model;
}

Building model_of(const Town::Parked& car, const Style& style) {
    Mesh mesh;
    add_parked_car(mesh, style, Ground(), {car.pose, car.look});
    Building model = bare_model();
    const std::vector<Vertex>& corners = mesh.of(Material::plain);
    for (std::size_t i = 0; i < corners.size(); i += 3)
        model.facets.push_back(
            {{corners[i].position, corners[i + 1].position, corners[i + 2].position},
             corners[i].colour});
    const VehicleModel& body = car.look.vehicle();
    const glm::vec2 half = 0.47f * glm::vec2(body.length, body.width);
    Polygon footprint = polygon_of({-half, half});
    for (glm::vec2& corner : footprint.rings.front())
        corner = Siting{car.pose.position, car.pose.heading}.of(corner);
    model.solids.push_back({std::move(footprint), 0, 0.45f * body.height});
    return model;
}

}  // namespace malecon
