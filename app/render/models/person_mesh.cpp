#include "person_mesh.hpp"

#include <malecon/culling/shapes.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <map>

namespace malecon {
namespace {

using Posed = std::vector<std::vector<glm::vec3>>;

struct Source {
    std::size_t piece;
    std::uint32_t vertex;
};

Box box_of(const Posed& posed) {
    Box box;
    for (const std::vector<glm::vec3>& piece : posed)
        for (const glm::vec3 point : piece) box.add({{point, point}, point.z, point.z});
    return box;
}

float own_colour_for(std::string_view material) {
    constexpr std::array<std::pair<std::string_view, float>, 7> names{{{"skin", 1},
                                                                       {"hair", 2},
                                                                       {"top", 3},
                                                                       {"shirt", 3},
                                                                       {"trousers", 4},
                                                                       {"pants", 4},
                                                                       {"paint", 5}}};
    const auto* found =
        std::ranges::find(names, material, [](const auto& name) { return name.first; });
    return found == names.end() ? 0 : found->second;
}

/// The corners of the triangles of every level, one level after another.
std::vector<Source> simplified(const Gltf& model, const Posed& rest, PersonMesh& mesh) {
    constexpr std::array<std::size_t, 4> most_triangles{2000, 180, 70, 32};
    // A file repeats a vertex wherever its normal changes, which would pin every edge down.
    std::map<std::tuple<std::size_t, float, float, float>, std::uint32_t> welded;
    std::vector<Source> sources;
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> corners;
    for (std::size_t piece = 0; piece < rest.size(); ++piece)
        for (const std::uint32_t vertex : model.pieces[piece].corners) {
            const glm::vec3 point = rest[piece][vertex];
            const auto [known, is_new] =
                welded.emplace(std::tuple(piece, point.x, point.y, point.z), sources.size());
            corners.push_back(known->second);
            if (!is_new) continue;
            sources.push_back({piece, vertex});
            points.push_back(point);
        }
    std::vector<Source> all;
    for (std::size_t level = 0; level < most_triangles.size(); ++level) {
        corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(),
                                        &points[0].x, points.size(), sizeof(glm::vec3),
                                        std::min(corners.size(), 3 * most_triangles[level]), 1));
        for (const std::uint32_t corner : corners) all.push_back(sources[corner]);
        mesh.levels[level + 1] = static_cast<int>(all.size());
    }
    return all;
}

float packed(glm::vec3 across) {
    const glm::vec3 bytes =
        glm::round(across / std::max(glm::length(across), 1e-12f) * 127.0f + 127.0f);
    return bytes.x + 256 * (bytes.y + 256 * bytes.z);
}

/// How far the ground goes by in a cycle, to judge by whatever is lowest at each step.
float stride_of(const PersonMesh& mesh, Gait gait, float height) {
    constexpr float usual = 0.75f;  // of the height, for a model whose feet do not move
    std::vector<std::pair<float, float>> steps;  // how high that is, and how far it goes back
    for (std::size_t step = 0; step < PersonMesh::steps; ++step) {
        std::pair<float, float> sole(height, 0);
        for (int vertex = 0; vertex < mesh.levels[1]; ++vertex) {
            const glm::vec3 from = mesh.position(gait, step, vertex);
            const glm::vec3 to = mesh.position(gait, step + 1, vertex);
            sole = std::min(sole, {std::max(from.z, to.z), from.x - to.x});
        }
        steps.push_back(sole);
    }
    std::ranges::sort(steps);
    steps.resize(PersonMesh::steps / 3);  // in a run, no foot is down for much of the rest
    std::ranges::sort(steps, {}, &std::pair<float, float>::second);
    const float metres = steps[steps.size() / 2].second * PersonMesh::steps;
    return metres > usual * height / 4 ? metres : usual * height;
}

}  // namespace

bool is_upright(const Gltf& model) {
    const Box box = box_of(model.pose());
    const glm::vec2 size = box.ground.size();
    const float height = box.top - box.bottom;
    return height > 1.5f * size.x && height > 0.8f * size.y;  // its arms may be stretched out
}

PersonMesh person_mesh_of(const Gltf& model, Look person, const std::filesystem::path& path) {
    constexpr std::size_t most_vertices = 8192;  // the width of a texture
    constexpr float pedalled = 4.6f;             // metres in a turn of the cranks
    const Gltf::Animation* idle = model.animation_of("idle");
    const Gltf::Animation* walk = model.animation_of(person.is_cyclist() ? "ride" : "walk");
    const Gltf::Animation* run = person.is_cyclist() ? nullptr : model.animation_of("run");
    if (walk == nullptr) walk = model.animations.size() == 1 ? model.animations.data() : idle;
    const std::array gaits{idle, walk, run != nullptr ? run : walk};

    const Posed rest = model.pose(idle);
    const Box box = box_of(rest);
    if (!(box.top > box.bottom) || !std::isfinite(box.top - box.bottom))
        refuse_model(path, "it has no solid shape");
    const float height = person.vehicle().height;
    const float scale = height / (box.top - box.bottom);

    PersonMesh mesh;
    const std::vector<Source> sources = simplified(model, rest, mesh);
    if (sources.empty()) refuse_model(path, "it has no solid shape");
    if (sources.size() > most_vertices) refuse_model(path, "it is in too many pieces to simplify");
    for (const auto& [number, vertex] : sources) {
        const Gltf::Piece& piece = model.pieces[number];
        const glm::vec3 texel =
            piece.image ? model.images[*piece.image].at(piece.uvs[vertex]) : glm::vec3(1);
        mesh.colours.emplace_back(model.colour_at(piece, vertex) * texel,
                                  piece.image ? 0 : own_colour_for(piece.material));
    }
    for (const Gltf::Animation* gait : gaits) {
        const float seconds = gait != nullptr ? gait->seconds : 0;
        // An animation may carry the model forward, which is taken out.
        const glm::vec2 travel = box_of(model.pose(gait, seconds)).ground.centre() -
                                 box_of(model.pose(gait, 0)).ground.centre();
        for (std::size_t step = 0; step <= PersonMesh::steps; ++step) {
            const float share = static_cast<float>(step) / PersonMesh::steps;
            const Posed posed = model.pose(gait, share * seconds);
            const glm::vec3 foot(box.ground.centre() + travel * share, box.bottom);
            const auto at = [&](std::size_t i) {
                return (posed[sources[i].piece][sources[i].vertex] - foot) * scale;
            };
            for (std::size_t i = 0; i < sources.size(); i += 3) {
                const float normal = packed(glm::cross(at(i + 1) - at(i), at(i + 2) - at(i)));
                for (const std::size_t corner : {i, i + 1, i + 2})
                    mesh.poses.emplace_back(at(corner), normal);
            }
        }
    }
    mesh.cycles[0] = std::max(idle != nullptr ? idle->seconds : 0, 1.0f);
    for (const Gait gait : {Gait::walk, Gait::run})
        mesh.cycles[static_cast<std::size_t>(gait)] =
            person.is_cyclist() ? pedalled : stride_of(mesh, gait, height);
    return mesh;
}

}  // namespace malecon
