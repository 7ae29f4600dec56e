// All that follows from a project's document: its shapes at once, and its city and its problems as
// soon as another thread has built them.
#pragma once

#include <future>
#include <unordered_set>

#include "project.hpp"
#include "shapes.hpp"

namespace malecon {

struct Problem {
    Text words;
    std::string thing;  // may be empty
    std::optional<glm::vec2> place{};
};

class Site {
public:
    /// Takes in the document as it is now. Whatever of it cannot be read becomes a problem, and
    /// stays as it was. Only a change of the map takes long.
    void follow(Project& project);
    /// Begins to build, if it is behind and idle. Returns whether a new city has just been taken
    /// in.
    bool build(bool waits = false);
    bool is_built() const { return !building_.valid() && built_key_ == key_; }

    /// In the style that it would have.
    const CityPlan& map() const { return map_->dressed; }
    const Town& town() const { return town_; }
    /// The name of the style that the town has, or changes.
    const std::optional<std::string>& usual_style() const { return map_->style; }
    /// Both are of the last city that could be built.
    const std::optional<Stage>& stage() const { return stage_; }
    const Ground& ground() const { return stage_ ? stage_->city().ground() : flat_; }
    /// That with the scenario, if there is one that fits it.
    const std::optional<Stage>& played() const { return played_; }
    /// The path of the table at a line of the scenario.
    const std::string& path_in_scenario(std::uint32_t line) const {
        return scenario_text_.path_at(line);
    }

    /// In the order in which they are drawn.
    std::span<const Shape* const> shapes() const { return shapes_; }
    /// Whether the city does not have it yet.
    bool is_fresh(const Shape& shape) const;
    /// Whether the city would not have it, since it is in the way of a lane.
    bool is_left_out(const Shape& shape) const;
    /// The buildings of the city that have been changed since.
    std::vector<ObjectId> stale_objects() const;
    std::vector<Problem> problems() const;

private:
    struct Map {
        std::string key;
        CityPlan plan;
        CityPlan dressed;
        std::optional<std::string> style;
        std::vector<Shape> shapes;
    };
    struct Built {
        std::optional<Stage> stage;
        std::vector<Problem> problems;
    };
    /// Of the shapes as they were when a build began.
    struct Stamps {
        std::unordered_set<std::uint64_t> all;
        std::vector<std::pair<std::uint64_t, std::size_t>>
            of_buildings;  // with their numbers in the plan
    };

    static Built city_of(const std::shared_ptr<const Map>& map, const Town& town, bool has_infill,
                         bool has_parked_cars, const std::optional<ScenarioFile>& scenario);
    void follow_town(Project& project);
    void load_map(const TownBase& base, Value& town);
    void follow_scenario();
    void list_shapes();
    void find_clashes();

    std::shared_ptr<const Map> map_ = std::make_shared<Map>();
    Town town_;
    bool has_infill_ = false;
    bool has_parked_cars_ = false;
    std::optional<ScenarioFile> scenario_;
    Written scenario_text_;
    std::string town_text_;
    std::string key_;  // of all that the city depends on
    std::optional<Problem> of_town_;
    std::vector<Problem> of_scenario_;
    std::vector<Problem> clashes_;

    std::vector<Shape> own_;
    std::vector<Shape> actors_;
    std::unordered_set<std::string> replaced_;
    std::vector<const Shape*> shapes_;

    Ground flat_;
    std::optional<Stage> stage_;
    std::optional<Stage> played_;
    std::vector<Problem> of_city_;
    std::string built_key_;
    Stamps stamps_;
    Stamps next_stamps_;
    std::future<Built> building_;  // last, since it waits for the thread
};

}  // namespace malecon
