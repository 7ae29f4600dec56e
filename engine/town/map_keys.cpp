#include "map_keys.hpp"

#include "style/style_file.hpp"
#include "town_names.hpp"

namespace malecon {
namespace {

GeoBox read_box(const Keys& keys) {
    keys.allow_only({"west", "south", "east", "north"});
    const auto edge = [&](std::string_view key, double least, double most) {
        return keys.need(key, keys.number(key, least, most));
    };
    GeoBox box{edge("west", -180, 180), edge("south", -90, 90)};
    const bool crosses_180 = box.west - edge("east", -180, 180) > 180;
    box.east = edge("east", crosses_180 ? -180 : box.west, 180);
    box.north = edge("north", box.south, 90);
    return box;
}

}  // namespace

std::filesystem::path file_beside(const std::filesystem::path& file, const Keys& keys,
                                  std::string_view key, const std::string& name,
                                  std::string_view others) {
    const std::filesystem::path named = file.parent_path() / name;
    if (std::error_code unheeded; name.empty() || !std::filesystem::exists(named, unheeded))
        keys.expect(key, fmt::format("{}a path from this file's folder, but there is no {}", others,
                                     name.empty() ? "name" : named.string()));
    return named;
}

std::optional<std::string> read_city_name(const Keys& keys, std::string_view key,
                                          const std::filesystem::path& file) {
    std::optional<std::string> name = keys.text(key);
    if (!name || is_built_in_city(*name)) return name;
    return file_beside(file, keys, key, *name, "bahia, sierra, thesis, mine, grid:N or ");
}

LoadOptions read_loading(const Keys& keys, const std::filesystem::path& file) {
    LoadOptions loading;
    loading.side = keys.choice("driving_side", driving_side_names).value_or(loading.side);
    if (keys.has("bbox")) loading.box = read_box(*keys.table("bbox"));
    if (keys.has("buildings"))
        loading.buildings = file_beside(file, keys, "buildings", *keys.text("buildings"));
    for (const std::string& name : keys.texts("terrain"))
        loading.terrain.push_back(file_beside(file, keys, "terrain", name));
    loading.has_infill = keys.flag("infill").value_or(false);
    return loading;
}

std::string read_style_name(const Keys& keys, const std::filesystem::path& file) {
    std::string name = keys.text("style").value_or("auto");
    const std::vector<std::string> ours = built_in_styles();
    if (name == "auto" || std::ranges::count(ours, name) > 0) return name;
    return file_beside(file, keys, "style", name,
                       fmt::format("one of {}, or ", fmt::join(ours, ", ")));
}

LoadOptions combined(LoadOptions own, const LoadOptions& given) {
    if (given.side) own.side = given.side;
    if (given.box) own.box = given.box;
    if (!given.buildings.empty()) own.buildings = given.buildings;
    own.terrain.insert(own.terrain.begin(), given.terrain.begin(), given.terrain.end());
    own.has_parked_cars = own.has_parked_cars || given.has_parked_cars;
    own.has_infill = own.has_infill || given.has_infill;
    return own;
}

}  // namespace malecon
