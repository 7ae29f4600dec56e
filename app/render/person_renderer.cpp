#include "person_renderer.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>

#include "base/refusal.hpp"
#include "window.hpp"

namespace malecon {
namespace {

struct PersonVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 rigging;  // the bone's number, its side, and the material's number
};

std::vector<PersonVertex> load_person(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 6> bones{"body", "thigh", "shin", "foot", "arm", "leg"};
    tinyobj::ObjReader reader;
    if (!reader.ParseFromFile(path)) refuse_file(path, "cannot be read", "Build the program again");
    const std::vector<float>& numbers = reader.GetAttrib().vertices;
    std::vector<PersonVertex> vertices;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        const auto bone =
            std::ranges::find_if(
                bones, [&](std::string_view name) { return shape.name.ends_with(name); }) -
            bones.begin();
        const auto corner = [&](std::size_t i) {
            const std::size_t first =
                3 * static_cast<std::size_t>(shape.mesh.indices[i].vertex_index);
            return glm::vec3(numbers[first + 2], numbers[first], numbers[first + 1]);
        };
        for (std::size_t i = 0; i < shape.mesh.indices.size(); i += 3) {
            const glm::vec3 normal =
                glm::normalize(glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)));
            for (const std::size_t j : {i, i + 1, i + 2})
                vertices.push_back({corner(j),
                                    normal,
                                    {bone, shape.name.starts_with("left") ? 1 : -1,
                                     shape.mesh.material_ids[i / 3]}});
        }
    }
    return vertices;
}

}  // namespace

PersonRenderer::PersonRenderer() {
    for (const VehicleModel& person : person_models)
        for (const char* level : {"", "-far"}) {
            const std::vector<PersonVertex> vertices =
                load_person(data_file(fmt::format("assets/people/{}{}.obj", person.name, level)));
            Model& model = models_.emplace_back();
            model.count = static_cast<GLsizei>(vertices.size());
            glBindVertexArray(model.layout.id());
            glBindBuffer(GL_ARRAY_BUFFER, model.vertices.id());
            upload(vertices, GL_STATIC_DRAW);
            set_attributes(sizeof(PersonVertex), Per::vertex,
                           {{0, 3, GL_FLOAT, offsetof(PersonVertex, position)},
                            {1, 3, GL_FLOAT, offsetof(PersonVertex, normal)},
                            {2, 3, GL_FLOAT, offsetof(PersonVertex, rigging)}});
            glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.id());
            set_attributes(sizeof(Instance), Per::instance,
                           {{6, 4, GL_FLOAT, offsetof(Instance, footing)},
                            {7, 4, GL_FLOAT, offsetof(Instance, motion)},
                            {8, 1, GL_FLOAT, offsetof(Instance, dress)}});
        }
}

std::size_t PersonRenderer::draw(const Picture& picture, std::size_t view) {
    constexpr float plain_from = 110;  // metres, at which a person is some ten pixels high
    const Frustum frustum(picture.views[view]);
    for (const Car& person : picture.people) {
        const float height = person.look.vehicle().height;
        const float behind = person.speed * picture.lag;
        const glm::vec3 foot = person.pose.position - glm::vec3(person.pose.forward() * behind, 0);
        if (!frustum.may_see({Rect::around(foot, person.look.radius()), foot.z, foot.z + height}))
            continue;
        const std::size_t level = glm::distance(foot, picture.views[view].eye) < plain_from ? 0 : 1;
        models_[2 * (person.look.model - vehicle_models.size()) + level].instances.push_back(
            {{foot, height},
             {person.pose.heading, person.rolled - behind, person.speed, person.fall},
             static_cast<float>(person.look.paint)});
    }
    std::size_t triangles = 0;
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.id());
    for (Model& model : models_) {
        if (model.instances.empty()) continue;
        upload(model.instances, GL_STREAM_DRAW);
        glBindVertexArray(model.layout.id());
        glDrawArraysInstanced(GL_TRIANGLES, 0, model.count,
                              static_cast<GLsizei>(model.instances.size()));
        triangles += model.instances.size() * model.count / 3;
        model.instances.clear();
    }
    return triangles;
}

}  // namespace malecon
