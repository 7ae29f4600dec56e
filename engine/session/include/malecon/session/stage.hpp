// What a session takes place in: a city, and perhaps a scenario to play or a recording to replay.
#pragma once

#include <malecon/engine/city_map.hpp>
#include <malecon/import/load.hpp>
#include <malecon/session/options.hpp>

#include <functional>
#include <memory>

namespace malecon {

struct ScenarioFile;

/// Where a stage comes from.
struct Source {
    enum class Kind : std::uint8_t { city, scenario, recording };

    /// By its ending: .toml is a scenario, .drive a recording, and anything else a city.
    static Source named(std::string name);
    /// Those that opening it would read. Throws InputError.
    std::vector<std::filesystem::path> files() const;

    Kind kind = Kind::city;
    std::string name = "bahia";  // a built-in city, or a path
    LoadOptions loading{};  // for a city; a scenario adds its terrain and parked cars to its own
    std::string map{};      // where the map of a format 1 recording is now, if it has moved
    bool may_be_recorded = true;  // if not, it saves the memory of a copy of the plan
    /// A built-in style, or the path of a style's file; by default, that of the scenario or the
    /// place.
    std::string style{};
    std::map<std::string, std::string> levels{};  // of a scenario's parameters, by their names
};

/// It never changes. Copies share one city, and sessions on any threads may use them.
class Stage {
public:
    /// All throw InputError. `on_read` is called between reading the city and building it.
    explicit Stage(const Source& source, const std::function<void()>& on_read = {});
    explicit Stage(std::string name) : Stage(Source::named(std::move(name))) {}
    explicit Stage(CityPlan plan);

    /// `base`, with a fleet to suit the city, and with what the scenario or the recording sets.
    SessionOptions options(SessionOptions base = {}) const;
    /// Nothing without a scenario. A recording has that of the scenario that was recorded.
    const std::optional<Text>& title() const;
    bool is_recording() const;
    /// What was guessed or dropped.
    std::span<const std::string> warnings() const;
    /// Its lanes, lights and meshes. A `World` can share it too.
    const CityMap& map() const { return *map_; }
    /// The same city, with no scenario or recording.
    Stage city_alone() const;
    /// A recording that was made on this stage, without building its city again. Throws InputError.
    Stage replaying(const std::filesystem::path& recording) const;

    /// A look inside, for the engine and the program. These types are not installed.
    const City& city() const { return map_->city(); }
    /// The same city with a scenario, whichever city that names. It cannot be recorded.
    Stage playing(const ScenarioFile& scenario) const;
    struct Parts;
    const Parts& parts() const { return *parts_; }

private:
    std::optional<CityMap> map_;  // always there, once it is made
    std::shared_ptr<const Parts> parts_;
};

}  // namespace malecon
