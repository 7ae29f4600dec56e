#include "mesh_store.hpp"

#include <SDL_thread.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <numeric>

namespace malecon {
namespace {

constexpr std::size_t most_spare_bytes = 380'000'000;
constexpr std::size_t prefetch_batch = 48;  // objects
constexpr float wish_interval = 60;         // metres that the eye moves between two looks around

}  // namespace

void sort_near_to_far(const City& city, glm::vec2 eye, std::vector<ObjectId>& objects) {
    std::vector<std::pair<float, ObjectId>> keyed;
    keyed.reserve(objects.size());
    for (const ObjectId object : objects)
        keyed.emplace_back(city.objects[index_of(object)].bounds.ground.distance_to(eye), object);
    std::ranges::sort(keyed);
    for (std::size_t i = 0; i < keyed.size(); ++i) objects[i] = keyed[i].second;
}

std::vector<ObjectId> objects_near(const City& city, glm::vec2 centre, float radius) {
    std::vector<ObjectId> near;
    for (std::uint32_t i = 0; i < city.objects.size(); ++i)
        if (city.objects[i].bounds.ground.distance_to(centre) < radius) near.push_back(ObjectId{i});
    return near;
}

MeshStore::MeshStore(const City& city) : city_(city), slots_(city.objects.size()) {}

void MeshStore::load(std::span<const ObjectId> objects) {
    const auto is_loaded = [&](ObjectId object) { return slots_[index_of(object)].is_loaded; };
    if (std::ranges::all_of(objects, is_loaded)) return;
    forget_all_if_crowded(objects);
    Batch batch;
    for (const ObjectId object : objects)
        if (!is_loaded(object)) batch.emplace_back(object, IndexedMesh());
    tbb::parallel_for_each(batch,
                           [&](auto& item) { item.second = indexed_mesh_of(city_, item.first); });
    store(batch);
}

void MeshStore::prefetch(glm::vec2 centre, float radius) {
    if (pending_.valid()) {
        if (pending_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        store(pending_.get());
    }
    if (!wish_centre_ || glm::distance(*wish_centre_, centre) > wish_interval) {
        wish_centre_ = centre;
        wishes_ = objects_near(city_, centre, radius + wish_interval);
        std::erase_if(wishes_, [&](ObjectId object) { return slots_[index_of(object)].is_loaded; });
        sort_near_to_far(city_, centre, wishes_);
        std::ranges::reverse(wishes_);
    }

    Batch batch;
    for (; !wishes_.empty() && batch.size() < prefetch_batch; wishes_.pop_back())
        if (!slots_[index_of(wishes_.back())].is_loaded)
            batch.emplace_back(wishes_.back(), IndexedMesh());
    if (batch.empty()) return;
    pending_ = std::async(std::launch::async, [&city = city_, work = std::move(batch)]() mutable {
        SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);  // so that it takes no time from frames
        for (auto& [object, mesh] : work) mesh = indexed_mesh_of(city, object);
        return std::move(work);
    });
}

std::size_t MeshStore::draw(std::span<const ObjectId> objects, Material material, const Eye* eye) {
    first_vertices_.clear();
    first_corners_.clear();
    counts_.clear();
    for (const ObjectId object : objects) {
        const Range& range = slots_[index_of(object)].ranges[index_of(material)];
        GLsizei first = 0;  // of the corners that are yet to be listed
        GLsizei end = 0;
        for (const Cluster& cluster :
             eye != nullptr ? range.clusters : std::span<const Cluster>()) {
            end += 3 * cluster.count;
            const float pixel = eye->pixel_angle * cluster.bounds.ground.distance_to(eye->place);
            const int left_out = eye->frustum && !eye->frustum->may_see(cluster.bounds)
                                     ? cluster.count
                                     : cluster.count_under(pixel * pixel / 4);
            if (left_out == 0) continue;
            list(range, first, end - 3 * left_out - first);
            first = end;
        }
        list(range, first, range.corner_count - first);
    }
    if (counts_.empty()) return 0;
    glBindVertexArray(arenas_[index_of(material)].layout.id());
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_INT,
                                  first_corners_.data(), static_cast<GLsizei>(counts_.size()),
                                  first_vertices_.data());
    return std::reduce(counts_.begin(), counts_.end(), std::size_t{0}) / 3;
}

void MeshStore::list(const Range& range, GLsizei first, GLsizei count) {
    if (count == 0) return;
    first_vertices_.push_back(range.first_vertex);
    const std::size_t offset = range.first_corner + first * sizeof(std::uint32_t);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    first_corners_.push_back(reinterpret_cast<const void*>(offset));
    counts_.push_back(count);
}

std::span<const Lettering> MeshStore::letterings_of(ObjectId object) const {
    const auto found = letterings_.find(object);
    return found != letterings_.end() ? found->second : std::span<const Lettering>();
}

void MeshStore::store(const Batch& batch) {
    if (batch.empty()) return;
    for (const auto& [object, mesh] : batch) {
        Slot& slot = slots_[index_of(object)];
        if (std::exchange(slot.is_loaded, true)) continue;
        for (std::size_t material = 0; material < material_count; ++material) {
            const auto& [vertices, corners, clusters] = mesh.triangles[material];
            Arena& arena = arenas_[material];
            slot.ranges[material] = {
                static_cast<GLint>(arena.vertices.append(std::as_bytes(std::span(vertices))) /
                                   stride_of(static_cast<Material>(material))),
                static_cast<GLsizei>(corners.size()),
                arena.corners.append(std::as_bytes(std::span(corners))), clusters};
            slot.bytes += vertices.size() + std::span(corners).size_bytes();
        }
        if (!mesh.letterings.empty()) letterings_[object] = mesh.letterings;
    }
    for (std::size_t i = 0; i < material_count; ++i)
        arenas_[i].bind_heaps(static_cast<Material>(i));
}

void MeshStore::forget_all_if_crowded(std::span<const ObjectId> needed) {
    std::size_t spare = 0;
    for (const Arena& arena : arenas_) spare += arena.vertices.size + arena.corners.size;
    if (spare <= most_spare_bytes) return;
    for (const ObjectId object : needed) spare -= slots_[index_of(object)].bytes;
    if (spare <= most_spare_bytes) return;
    for (Arena& arena : arenas_) arena.vertices.size = arena.corners.size = 0;
    std::ranges::fill(slots_, Slot());
    letterings_.clear();
}

GLsizeiptr MeshStore::Heap::append(std::span<const std::byte> bytes) {
    const GLsizeiptr count = std::ssize(bytes);
    if (count == 0) return size;
    if (size + count > capacity) {
        capacity = 2 * (size + count);
        const GlObject old = std::exchange(buffer, GlObject::buffer());
        glBindBuffer(GL_COPY_READ_BUFFER, old.id());
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id());
        glBufferData(GL_COPY_WRITE_BUFFER, capacity, nullptr, GL_STATIC_DRAW);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, size);
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id());
    glBufferSubData(GL_COPY_WRITE_BUFFER, size, count, bytes.data());
    return std::exchange(size, size + count);
}

void MeshStore::Arena::bind_heaps(Material material) const {
    glBindVertexArray(layout.id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, corners.buffer.id());
    glBindBuffer(GL_ARRAY_BUFFER, vertices.buffer.id());
    const std::size_t stride = stride_of(material);
    set_attributes(stride, Per::vertex,
                   {{0, 3, GL_FLOAT, offsetof(PackedVertex, position)},
                    {1, 4, GL_BYTE, offsetof(PackedVertex, normal)},
                    {2, 4, GL_UNSIGNED_BYTE, offsetof(PackedVertex, colour)}});
    if (stride > offsetof(PackedVertex, detail))
        set_attributes(stride, Per::vertex, {{3, 4, GL_FLOAT, offsetof(PackedVertex, detail)}});
    if (stride > offsetof(PackedVertex, trim))
        set_attributes(stride, Per::vertex,
                       {{4, 4, GL_UNSIGNED_BYTE, offsetof(PackedVertex, trim)},
                        {5, 4, GL_UNSIGNED_BYTE, offsetof(PackedVertex, joinery)}});
}

}  // namespace malecon
