#include "person_renderer.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace malecon {
namespace {

/// A triangle takes its colour from its last corner, so its other two may be any vertices that move
/// as they do. That leaves about one vertex to shade for each.
std::vector<GLuint> shared_corners_of(const PersonMesh& mesh) {
    const auto path_of = [&](std::size_t vertex) {
        std::vector<float> path;
        for (std::size_t i = vertex; i < mesh.poses.size(); i += mesh.colours.size())
            path.insert(path.end(), {mesh.poses[i].x, mesh.poses[i].y, mesh.poses[i].z});
        return path;
    };
    std::vector<GLuint> corners(mesh.colours.size());
    for (std::size_t level = 0; level + 1 < mesh.levels.size(); ++level) {
        std::map<std::vector<float>, GLuint> firsts;
        for (const int corner : {2, 0, 1})
            for (int i = mesh.levels[level] + corner; i < mesh.levels[level + 1]; i += 3) {
                const GLuint first = firsts.try_emplace(path_of(i), i).first->second;
                corners[i] = corner == 2 ? i : first;
            }
    }
    return corners;
}

}  // namespace

PersonRenderer::PersonRenderer(std::span<const PersonMesh> meshes) {
    for (const PersonMesh& mesh : meshes) {
        Model& model = models_.emplace_back();
        model.levels = mesh.levels;
        model.cycles = mesh.cycles;
        glBindTexture(GL_TEXTURE_2D, model.poses.id());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, mesh.levels.back(), PersonMesh::rows, 0, GL_RGBA,
                     GL_FLOAT, mesh.poses.data());
        filter_linearly();
        glBindVertexArray(model.layout.id());
        set_corners(model.corners, shared_corners_of(mesh));
        glBindBuffer(GL_ARRAY_BUFFER, model.colours.id());
        upload(mesh.colours, GL_STATIC_DRAW);
        set_attributes(sizeof(glm::vec4), Per::vertex, {{0, 4, GL_FLOAT, 0}});
        glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.id());
        set_attributes(sizeof(Instance), Per::instance,
                       {{6, 4, GL_FLOAT, offsetof(Instance, footing)},
                        {7, 4, GL_FLOAT, offsetof(Instance, build)},
                        {8, 4, GL_FLOAT, offsetof(Instance, motion)}});
    }
}

/// A gait goes by the metres covered, so a foot that is down stays where it is.
PersonRenderer::Instance PersonRenderer::instance_of(const Car& person, const Model& model,
                                                     const Picture& picture) {
    constexpr float walking = 0.4f;  // metres a second, from which it has its full stride
    constexpr float jogging = 2;     // at which that begins to be a run
    const float behind = person.speed * picture.lag;
    const float stature = 1 - 0.012f * static_cast<float>(person.look.paint % 7);
    const float girth = 0.88f + 0.025f * static_cast<float>(person.look.paint % 13);
    const auto row_of = [&](Gait gait) {
        const double gone = gait == Gait::idle
                                ? picture.tick / double{ticks_per_second} + person.look.paint
                                : (person.rolled - behind) / stature;
        const std::size_t number = index_of(gait);
        return static_cast<float>(static_cast<double>(number * (PersonMesh::steps + 1)) +
                                  glm::fract(gone / model.cycles[number]) * PersonMesh::steps *
                                      0.9999);
    };
    const bool runs = person.speed > jogging;
    const float share = runs ? glm::smoothstep(jogging, jogging + 0.3f, person.speed)
                             : 1 - glm::smoothstep(0.0f, walking, person.speed);
    const float fallen = person.fall * person.fall * std::numbers::pi_v<float> / 2;
    return {
        {person.pose.position - glm::vec3(person.pose.forward() * behind, 0), person.pose.heading},
        {stature, girth * stature, person.look.is_cyclist() ? 0 : fallen,
         person.look.is_cyclist() ? fallen : 0},
        {row_of(Gait::walk), row_of(runs ? Gait::run : Gait::idle), share, person.look.paint}};
}

std::size_t PersonRenderer::draw(const Program& program, const Picture& picture, std::size_t view,
                                 float coarseness) {
    constexpr float extent = 2;  // metres from their feet, standing or fallen
    const Frustum frustum(picture.views[view]);
    for (const Car& person : picture.people) {
        const glm::vec3 foot = person.pose.position;
        if (!frustum.may_see({Rect::around(foot, extent), foot.z, foot.z + extent})) continue;
        const auto level =
            std::ranges::upper_bound(PersonMesh::level_distances,
                                     coarseness * glm::distance(foot, picture.views[view].eye)) -
            PersonMesh::level_distances.begin() - 1;
        Model& model = models_[person.look.model - vehicle_models.size()];
        model.instances[level].push_back(instance_of(person, model, picture));
    }
    std::size_t triangles = 0;
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.id());
    for (Model& model : models_)
        for (std::size_t level = 0; level < model.instances.size(); ++level) {
            std::vector<Instance>& instances = model.instances[level];
            if (instances.empty()) continue;
            upload(instances, GL_STREAM_DRAW);
            program.bind("poses", 3, GL_TEXTURE_2D, model.poses);
            glBindVertexArray(model.layout.id());
            const int count = model.levels[level + 1] - model.levels[level];
            draw_instances(model.levels[level], count, instances.size());
            triangles += instances.size() * count / 3;
            instances.clear();
        }
    return triangles;
}

}  // namespace malecon
