#include "models.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/refusal.hpp"
#include "import/endings.hpp"
#include "render/window.hpp"

namespace malecon {
namespace {

template <class Kinds>
const VehicleModel* kind_named(const Kinds& kinds, std::string_view name) {
    const auto* found = std::ranges::find(kinds, name, &VehicleModel::name);
    return found == kinds.end() ? nullptr : found;
}

struct ModelFiles {
    explicit ModelFiles(const std::filesystem::path& folder) {
        if (folder.empty()) return;
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator(folder, error)) add(entry);
        if (vehicles.empty() && people.empty())
            refuse_file(folder, error ? "cannot be opened: " + error.message() : "holds no model",
                        "Give a folder of OBJ or glTF files");
    }

    void add(const std::filesystem::path& path) {
        const std::string name = path.stem();
        if (name.starts_with("._")) return;  // what macOS leaves beside each file
        if (has_ending(path, ".obj") || has_ending(path, ".mtl") || is_gltf(path))
            read.push_back(path);
        if (has_ending(path, ".obj"))
            for (const VehiclePart& part : vehicles[name] = load_vehicle_mesh(path))
                read.push_back(part.texture.file);
        if (!is_gltf(path)) return;
        Gltf model = Gltf::read(path);
        read.insert(read.end(), model.files.begin(), model.files.end());
        if (kind_named(person_models, name) != nullptr || is_upright(model))
            people[name] = {std::move(model), path};
        else
            vehicles[name] = vehicle_mesh_of(model, path);
    }

    std::map<std::string, VehicleMesh, std::less<>> vehicles;
    std::map<std::string, std::pair<Gltf, std::filesystem::path>, std::less<>> people;
    std::vector<std::filesystem::path> read;
};

/// The files and the kinds are paired off in order of size, but no bus or lorry is made a car.
VehicleMesh mesh_for(const VehicleModel& vehicle, const ModelFiles& files) {
    if (const auto namesake = files.vehicles.find(vehicle.name); namesake != files.vehicles.end())
        return namesake->second;
    std::vector<const VehicleMesh*> by_size;
    for (const auto& [name, mesh] : files.vehicles)
        if (const VehicleModel* kind = kind_named(vehicle_models, name);
            kind == nullptr || !kind->is_large())
            by_size.push_back(&mesh);
    if (by_size.empty())
        return load_vehicle_mesh(data_file(fmt::format("assets/vehicles/{}.obj", vehicle.name)));
    std::ranges::stable_sort(by_size, {}, [](const VehicleMesh* mesh) { return size_of(*mesh); });
    const auto smaller = static_cast<std::size_t>(std::ranges::count_if(
        vehicle_models, [&](const VehicleModel& other) { return other.height < vehicle.height; }));
    return *by_size[smaller * by_size.size() / vehicle_models.size()];
}

/// Those on foot share the files out in turn.
PersonMesh mesh_for(Look person, const ModelFiles& files) {
    const std::string_view name = person.vehicle().name;
    std::vector<const std::pair<Gltf, std::filesystem::path>*> suitable;
    for (const auto& [own, file] : files.people) {
        if (own == name) return person_mesh_of(file.first, person, file.second);
        if (!person.is_cyclist() && own != person_models.back().name) suitable.push_back(&file);
    }
    if (!suitable.empty()) {
        const auto& [model, path] = *suitable[person.model % suitable.size()];
        return person_mesh_of(model, person, path);
    }
    const std::filesystem::path path = data_file(fmt::format("assets/people/{}.glb", name));
    return person_mesh_of(Gltf::read(path), person, path);
}

}  // namespace

Models load_models(const std::filesystem::path& folder) {
    const ModelFiles files(folder);
    Models models{{}, {}, files.read};
    for (Look look; look.model < Look::first_prop; ++look.model)
        if (look.is_person())
            models.people.push_back(mesh_for(look, files));
        else
            models.vehicles.push_back(fitted(mesh_for(look.vehicle(), files), look.vehicle()));
    return models;
}

}  // namespace malecon
