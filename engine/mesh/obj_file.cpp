#include "obj_file.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "base/output_file.hpp"
#include "scenery.hpp"

namespace malecon {

std::uint64_t write_obj(const City& city, const std::filesystem::path& path) {
    OutputFile file(path);
    std::string credit = city.credit;  // on one line, which a backslash would not end
    std::ranges::replace_if(
        credit, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\\'; },
        ' ');
    file.write(fmt::format("# Malecón static scenery, in metres, Y up. {}\n", credit));

    constexpr std::size_t batch_size = 1024;  // objects, so that memory stays small
    std::uint64_t triangles = 0;
    std::vector<Mesh> meshes;
    for (std::size_t first = 0; first < city.objects.size(); first += batch_size) {
        meshes.resize(std::min(batch_size, city.objects.size() - first));
        tbb::parallel_for(std::size_t{0}, meshes.size(), [&](std::size_t i) {
            meshes[i] = mesh_of(city, static_cast<ObjectId>(first + i));
        });
        std::string text;
        for (const Mesh& mesh : meshes)
            for (const std::vector<Vertex>& vertices : mesh.vertices)
                for (std::size_t i = 0; i < vertices.size(); ++i) {
                    const glm::vec3 at = vertices[i].position;
                    text += fmt::format("v {} {} {}\n", at.x, at.z, -at.y);
                    if (i % 3 != 2) continue;
                    const std::uint64_t last = 3 * ++triangles;
                    text += fmt::format("f {} {} {}\n", last - 2, last - 1, last);
                }
        file.write(text);
    }
    file.publish();
    return triangles;
}

}  // namespace malecon
