#include "site.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include "import/map_kind.hpp"
#include "session/stage_parts.hpp"
#include "sight_map.hpp"
#include "style/dressing.hpp"
#include "style/style_file.hpp"
#include "town/map_keys.hpp"
#include "town/town_plan.hpp"

namespace malecon {
namespace {

/// A message about a line of a file that nobody has seen becomes one about a thing.
Problem problem_in(const std::string& message, const Written& file) {
    constexpr std::string_view mark = ", line ";
    const std::size_t at = message.find(mark);
    if (at == std::string::npos) return {{message, {}}, file.path_at(0)};
    return {{message.substr(message.find(": ", at) + 2), {}},
            file.path_at(std::stoul(message.substr(at + mark.size())))};
}

std::string key_of(const TownBase& base) {
    const LoadOptions& loading = base.loading;
    const GeoBox box = loading.box.value_or(GeoBox());
    std::string key = fmt::format("{}\n{}\n{} {} {} {} {}", base.name, loading.buildings.string(),
                                  loading.side ? index_of(*loading.side) + 1 : 0, box.west,
                                  box.south, box.east, box.north);
    for (const std::filesystem::path& file : loading.terrain) key += "\n" + file.string();
    return key;
}

void add_problems(const Town& town, const City& city, std::size_t map_buildings,
                  std::vector<Problem>& problems) {
    const auto check = [&](std::size_t planned, const char* list, std::size_t index,
                           glm::vec2 place) {
        if (!std::ranges::binary_search(city.planned_as, planned))
            problems.push_back({{"This is in the way of a lane, so it is left out.",
                                 "Esto estorba en un carril, así que se omite."},
                                fmt::format("/town/{}/{}", list, index),
                                place});
    };
    std::size_t planned = map_buildings + town.buildings.size();
    for (std::size_t i = 0; i < town.cars.size(); ++i)
        check(planned++, "car", i, town.cars[i].pose.position);
    for (std::size_t i = 0; i < town.copies.size(); ++i, ++planned)
        if (!town.objects[town.copies[i].object].parts.empty())
            check(planned, "copy", i, town.copies[i].siting.at);
    if (city.network.traffic_metres() == 0)
        problems.push_back(
            {{"No roads form a circuit, so there is no traffic and no scenario can be played.",
              "Las calles no forman un circuito, así que no hay tráfico ni se puede jugar un "
              "escenario."},
             ""});
}

bool is_in_building(glm::vec2 place, const Shape& shape) {
    constexpr float headroom = 2;  // metres
    return shape.kind == Shape::Kind::building && shape.bottom < headroom &&
           shape.bounds.contains(place) && contains(Polygon{{shape.points}}, place);
}

std::optional<glm::vec2> lane_through(const Shape& building, const City& city) {
    constexpr float level = 1;  // metres from the ground
    for (const glm::vec3 place : lanes_in(building.bounds, city))
        if (is_in_building(place, building) && std::abs(city.ground().rise_of(place)) < level)
            return place;
    return std::nullopt;
}

}  // namespace

void Site::follow(Project& project) {
    scenario_ = project.scenario_file();
    if (scenario_) {
        Value table = project.document().at("scenario");
        table["city"] = "";  // which takes a line
        scenario_text_ = write_toml(table, "/scenario");
    }
    of_town_.reset();
    try {
        follow_town(project);
    } catch (const InputError& error) {
        of_town_ = problem_in(error.what(), write_toml(project.document().at("town"), "/town"));
    }
    follow_scenario();
}

void Site::follow_town(Project& project) {
    TownBase base = project.town_file().base();
    std::string style = "auto";
    try {
        if (scenario_) base.loading = combined(base.loading, scenario_->city().second);
        if (scenario_) style = scenario_->style();
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): `follow_scenario` meets it again
    }
    const bool is_new_map = key_of(base) != map_->key;
    if (is_new_map) load_map(base, project.document().at("town"));
    has_infill_ = base.loading.has_infill;
    has_parked_cars_ = !scenario_ || base.loading.has_parked_cars;

    const TownFile file = project.town_file();
    if (is_new_map || file.text + style != town_text_) {
        town_ = file.town(map_->style);
        if (style != "auto") town_.style = style_named(style);
        town_text_ = file.text + style;
        std::vector<std::string> replaced;
        own_ = shapes_of(town_, map_->dressed, replaced);
        replaced_ = {replaced.begin(), replaced.end()};
    }
    // The sky is no part of what is built.
    Value town = project.document().at("town");
    if (town.contains("style") && town["style"].is_object()) town["style"].erase("sky");
    const Value* junctions = find(project.document(), "/scenario/junction");
    key_ =
        fmt::format("{}\n{}\n{} {} {} {}", write_toml(town, "/town").text, map_->key, style,
                    has_infill_, has_parked_cars_, junctions != nullptr ? toml_of(*junctions) : "");
}

void Site::load_map(const TownBase& base, Value& town) {
    auto map = std::make_shared<Map>(Map{key_of(base), base.load(), {}, {}, {}});
    map->style = malecon::usual_style(base.name, map->plan);
    map->dressed = map->plan;
    if (map->style) dress(map->dressed, style_named(*map->style));
    map->shapes = shapes_of(map->dressed);
    const std::optional<MapKind> kind =
        is_built_in_city(base.name) ? std::nullopt : map_kind_of(base.name);
    if (kind && kind <= MapKind::osm_pbf && map->plan.georeference && !town.contains("origin")) {
        constexpr double steps = 1e7;  // to a degree, as in the map
        const glm::dvec2 origin =
            glm::round(to_degrees(*map->plan.georeference, {}) * steps) / steps;
        town["origin"] = {{"lat", origin.y}, {"lon", origin.x}};
    }
    shapes_.clear();
    own_.clear();
    map_ = std::move(map);
}

void Site::follow_scenario() {
    of_scenario_.clear();
    played_.reset();
    if (!scenario_) actors_.clear();
    try {
        if (scenario_) scenario_->style();
        if (scenario_) scenario_->city();
        if (scenario_ && stage_) {
            const Scenario& scenario =
                *played_.emplace(stage_->playing(*scenario_)).parts().scenario;
            actors_ = shapes_of(scenario, scenario_text_, stage_->city());
            for (const std::string& warning : scenario.warnings)
                of_scenario_.push_back(problem_in(warning, scenario_text_));
        }
    } catch (const InputError& error) {
        of_scenario_.push_back(problem_in(error.what(), scenario_text_));
        actors_.clear();
    }
    list_shapes();
    find_clashes();
}

/// A city can be built with these, but they are seldom meant.
void Site::find_clashes() {
    clashes_.clear();
    for (const Shape& shape : own_)
        if (const auto place = shape.kind == Shape::Kind::building && stage_
                                   ? lane_through(shape, stage_->city())
                                   : std::nullopt)
            clashes_.push_back(
                {{"Traffic drives through this building.", "El tráfico atraviesa este edificio."},
                 shape.thing,
                 place});
    for (const Shape& actor : actors_)
        if (std::ranges::any_of(shapes_, [middle = actor.bounds.centre()](const Shape* shape) {
                return is_in_building(middle, *shape);
            }))
            clashes_.push_back(
                {{"This starts inside a building.", "Esto empieza dentro de un edificio."},
                 actor.thing});
}

void Site::list_shapes() {
    shapes_.clear();
    for (const Shape& shape : map_->shapes)
        if (replaced_.empty() || !replaced_.contains(shape.thing)) shapes_.push_back(&shape);
    for (const std::vector<Shape>* some : {&own_, &actors_})
        for (const Shape& shape : *some) shapes_.push_back(&shape);
    // Small areas lie over large ones, and tall things over low ones.
    std::ranges::stable_sort(shapes_, {}, [](const Shape* shape) {
        return std::pair(shape->kind, shape->kind == Shape::Kind::area
                                          ? -shape->bounds.size().x * shape->bounds.size().y
                                          : shape->top);
    });
}

Site::Built Site::city_of(const std::shared_ptr<const Map>& map, const Town& town, bool has_infill,
                          bool has_parked_cars, const std::optional<ScenarioFile>& scenario) {
    Built built;
    if (town.roads.empty() && map->plan.roads.roads.empty()) {
        built.problems = {{{"Draw a road to begin with.", "Para empezar, dibuje una calle."}, ""}};
        return built;
    }
    try {
        CityPlan plan = map->plan;
        plan.name = "The town";
        plan.has_parked_cars = has_parked_cars;
        for (const auto& [kind, list, index, place] : lay_out(town, has_infill, plan))
            built.problems.push_back({{words_for(kind).first, words_for(kind).second},
                                      fmt::format("/town/{}/{}", list, index),
                                      place});
        try {
            if (scenario) scenario->prepare(plan);
        } catch (const InputError& error) {
            built.problems.push_back(problem_in(error.what(), {{}, {{0, "/scenario"}}}));
        }
        add_problems(town, built.stage.emplace(std::move(plan)).city(), map->plan.buildings.size(),
                     built.problems);
    } catch (const InputError& error) {
        built.problems.push_back({{error.what(), {}}, ""});
    }
    return built;
}

bool Site::build(bool waits) {
    bool is_new = false;
    while (!is_built()) {
        if (!building_.valid()) {
            built_key_ = key_;
            next_stamps_ = {};
            for (const Shape* shape : shapes_) {
                next_stamps_.all.insert(shape->stamp);
                if (shape->planned)
                    next_stamps_.of_buildings.emplace_back(shape->stamp, *shape->planned);
            }
            building_ = std::async(std::launch::async, city_of, map_, town_, has_infill_,
                                   has_parked_cars_, scenario_);
        }
        if (!waits && building_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            break;
        Built built = building_.get();
        stage_ = std::move(built.stage);
        of_city_ = std::move(built.problems);
        stamps_ = stage_ ? std::move(next_stamps_) : Stamps();
        follow_scenario();
        is_new = true;
    }
    return is_new;
}

bool Site::is_fresh(const Shape& shape) const {
    return shape.kind != Shape::Kind::actor && !stamps_.all.contains(shape.stamp);
}

bool Site::is_left_out(const Shape& shape) const {
    return shape.kind == Shape::Kind::model && shape.planned && stage_ && !is_fresh(shape) &&
           !std::ranges::binary_search(stage_->city().planned_as, *shape.planned);
}

std::vector<ObjectId> Site::stale_objects() const {
    std::vector<ObjectId> stale;
    if (!stage_ || is_built()) return stale;
    std::unordered_set<std::uint64_t> now;
    for (const Shape* shape : shapes_)
        if (shape->planned) now.insert(shape->stamp);
    const std::vector<std::uint32_t>& planned = stage_->city().planned_as;
    for (const auto& [stamp, number] : stamps_.of_buildings)
        if (const auto found = std::ranges::lower_bound(planned, number);
            !now.contains(stamp) && found != planned.end() && *found == number)
            stale.push_back(static_cast<ObjectId>(found - planned.begin()));
    return stale;
}

std::vector<Problem> Site::problems() const {
    std::vector<Problem> all = of_scenario_;
    if (of_town_) all.insert(all.begin(), *of_town_);
    all.insert(all.end(), of_city_.begin(), of_city_.end());
    all.insert(all.end(), clashes_.begin(), clashes_.end());
    return all;
}

}  // namespace malecon
