#include "obj_file.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "base/output_file.hpp"
#include "scenery.hpp"

namespace malecon {
namespace {

/// Land that is out of range of every road is written in large squares, and without its woods.
std::vector<glm::vec3> corners_of(const City& city, ObjectId object) {
    constexpr float near_roads = 700;  // metres
    constexpr float coarse = 64;
    const auto& [kind, index, bounds] = city.objects[index_of(object)];
    bool is_in_full = kind != StaticObject::Kind::land;
    if (!is_in_full)
        city.road_index.for_each_in(
            bounds.ground.grown(near_roads), [&, &area = bounds.ground](std::uint32_t road) {
                is_in_full =
                    is_in_full || std::ranges::any_of(
                                      city.network.road(RoadId{road}).centre, [&](glm::vec2 point) {
                                          return area.distance_to(point) < near_roads;
                                      });
            });
    std::vector<glm::vec3> corners;
    if (is_in_full) {
        for (const std::vector<Vertex>& vertices : mesh_of(city, object).vertices)
            for (const Vertex& vertex : vertices) corners.push_back(vertex.position);
        return corners;
    }
    const Rect& tile = city.land_tiles[index];
    const Grid squares{tile.min, coarse, Cell(tile.size() / coarse)};
    squares.cells_in(tile).for_each([&](Cell square) {
        for (const std::size_t i : {0, 1, 2, 0, 2, 3}) {
            const glm::vec2 place = squares.rect_of(square).corners()[i];
            corners.emplace_back(place,
                                 city.land.water_at(place).value_or(city.ground().at(place)));
        }
    });
    return corners;
}

/// One object's vertices, each once, and its triangles by their numbers.
struct ObjPart {
    std::string vertices;
    std::uint32_t vertex_count = 0;
    std::vector<std::uint32_t> corners;

    void add(std::span<const glm::vec3> points) {
        std::map<std::array<float, 3>, std::uint32_t> numbers;
        for (const glm::vec3 at : points) {
            const auto [known, is_new] = numbers.try_emplace({at.x, at.y, at.z}, vertex_count);
            corners.push_back(known->second);
            if (!is_new) continue;
            ++vertex_count;
            vertices += fmt::format("v {} {} {}\n", at.x, at.z, -at.y);
        }
    }
};

}  // namespace

std::uint64_t write_obj(const City& city, const std::filesystem::path& path) {
    OutputFile file(path);
    std::string credit = city.credit;  // on one line, which a backslash would not end
    std::ranges::replace_if(
        credit, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\\'; },
        ' ');
    file.write(fmt::format("# Malecón static scenery, in metres, Y up. {}\n", credit));

    constexpr std::size_t batch_size = 1024;  // objects, so that memory stays small
    std::uint64_t triangles = 0;
    std::uint64_t next = 1;  // the number of a part's first vertex
    for (std::size_t first = 0; first < city.objects.size(); first += batch_size) {
        std::vector<ObjPart> parts(std::min(batch_size, city.objects.size() - first));
        tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t i) {
            parts[i].add(corners_of(city, static_cast<ObjectId>(first + i)));
        });
        for (auto& [text, vertex_count, corners] : parts) {
            for (std::size_t i = 0; i < corners.size(); i += 3)
                text += fmt::format("f {} {} {}\n", next + corners[i], next + corners[i + 1],
                                    next + corners[i + 2]);
            file.write(text);
            next += vertex_count;
            triangles += corners.size() / 3;
        }
    }
    file.publish();
    return triangles;
}

}  // namespace malecon
