#include "mesh_store.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>

namespace malecon {
namespace {

constexpr std::size_t most_spare_vertices = 8'000'000;  // some 380 MB
constexpr std::size_t prefetch_batch = 48;              // objects
constexpr float wish_interval = 60;  // metres that the eye moves between two looks around

}  // namespace

void sort_near_to_far(const City& city, glm::vec2 eye, std::vector<ObjectId>& objects) {
    std::vector<std::pair<float, ObjectId>> keyed;
    keyed.reserve(objects.size());
    for (const ObjectId object : objects)
        keyed.emplace_back(city.objects[index_of(object)].bounds.ground.distance_to(eye), object);
    std::ranges::sort(keyed);
    for (std::size_t i = 0; i < keyed.size(); ++i) objects[i] = keyed[i].second;
}

MeshStore::MeshStore(const City& city) : city_(city), slots_(city.objects.size()) {}

void MeshStore::load(std::span<const ObjectId> objects) {
    forget_all_if_crowded(objects);
    Batch batch;
    for (const ObjectId object : objects)
        if (!slots_[index_of(object)].is_loaded) batch.emplace_back(object, Mesh());
    tbb::parallel_for_each(batch, [&](auto& item) { item.second = mesh_of(city_, item.first); });
    store(batch);
}

void MeshStore::prefetch(glm::vec2 centre, float radius) {
    if (pending_.valid()) {
        if (pending_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        store(pending_.get());
    }
    if (!wish_centre_ || glm::distance(*wish_centre_, centre) > wish_interval) {
        wish_centre_ = centre;
        wishes_.clear();
        for (std::uint32_t i = 0; i < slots_.size(); ++i)
            if (!slots_[i].is_loaded &&
                city_.objects[i].bounds.ground.distance_to(centre) < radius + wish_interval)
                wishes_.push_back(ObjectId{i});
        sort_near_to_far(city_, centre, wishes_);
        std::ranges::reverse(wishes_);
    }

    Batch batch;
    for (; !wishes_.empty() && batch.size() < prefetch_batch; wishes_.pop_back())
        if (!slots_[index_of(wishes_.back())].is_loaded) batch.emplace_back(wishes_.back(), Mesh());
    if (batch.empty()) return;
    pending_ = std::async(std::launch::async, [&city = city_, work = std::move(batch)]() mutable {
        for (auto& [object, mesh] : work) mesh = mesh_of(city, object);
        return std::move(work);
    });
}

std::size_t MeshStore::draw(std::span<const ObjectId> objects, Material material) {
    firsts_.clear();
    counts_.clear();
    std::size_t vertices = 0;
    for (const ObjectId object : objects) {
        const Slot& slot = slots_[index_of(object)];
        if (slot.count[index_of(material)] == 0) continue;
        firsts_.push_back(slot.first[index_of(material)]);
        counts_.push_back(slot.count[index_of(material)]);
        vertices += counts_.back();
    }
    glBindVertexArray(arenas_[index_of(material)].layout.id());
    glMultiDrawArrays(GL_TRIANGLES, firsts_.data(), counts_.data(),
                      static_cast<GLsizei>(counts_.size()));
    return vertices / 3;
}

void MeshStore::store(const Batch& batch) {
    for (const auto& [object, mesh] : batch) {
        Slot& slot = slots_[index_of(object)];
        if (std::exchange(slot.is_loaded, true)) continue;
        for (std::size_t material = 0; material < material_count; ++material) {
            slot.first[material] = arenas_[material].append(mesh.vertices[material]);
            slot.count[material] = static_cast<GLsizei>(mesh.vertices[material].size());
        }
    }
}

void MeshStore::forget_all_if_crowded(std::span<const ObjectId> needed) {
    std::size_t spare = 0;
    for (const Arena& arena : arenas_) spare += arena.size;
    if (spare <= most_spare_vertices) return;
    for (const ObjectId object : needed)
        for (const GLsizei count : slots_[index_of(object)].count) spare -= count;
    if (spare <= most_spare_vertices) return;
    for (Arena& arena : arenas_) arena.size = 0;
    std::ranges::fill(slots_, Slot());
}

GLint MeshStore::Arena::append(std::span<const Vertex> vertices) {
    const auto bytes = [](GLint count) { return count * static_cast<GLsizeiptr>(sizeof(Vertex)); };
    const auto count = static_cast<GLint>(vertices.size());
    if (count == 0) return size;
    if (size + count > capacity) {
        capacity = 2 * (size + count);
        const GlObject old = std::exchange(buffer, GlObject::buffer());
        glBindBuffer(GL_COPY_READ_BUFFER, old.id());
        glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
        glBufferData(GL_ARRAY_BUFFER, bytes(capacity), nullptr, GL_STATIC_DRAW);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0, bytes(size));
        glBindVertexArray(layout.id());
        set_attributes(sizeof(Vertex), Per::vertex,
                       {{0, 3, GL_FLOAT, offsetof(Vertex, position)},
                        {1, 3, GL_FLOAT, offsetof(Vertex, normal)},
                        {2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour)},  // and the facade
                        {3, 4, GL_FLOAT, offsetof(Vertex, detail)},
                        {4, 1, GL_UNSIGNED_BYTE, offsetof(Vertex, is_indoors)}});
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glBufferSubData(GL_ARRAY_BUFFER, bytes(size), bytes(count), vertices.data());
    return std::exchange(size, size + count);
}

}  // namespace malecon
