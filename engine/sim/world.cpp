#include <malecon/engine/world.hpp>

#include "base/journal.hpp"
#include "hosted.hpp"
#include "lights.hpp"
#include "simulation.hpp"
#include "soundness.hpp"

namespace malecon {
namespace {

WorldOptions sound(const WorldOptions& options) {
    check_settings(options.settings);
    limits_of(View{.range = options.range}).enforce();
    return options;
}

}  // namespace

struct World::Parts {
    Parts(CityMap given_map, const WorldOptions& given_options)
        : map(std::move(given_map)),
          options(sound(given_options)),
          simulation(map.city(), options.settings, options.seed, options.range),
          history(options.keeps_history),
          warnings(map.city().warnings) {
        buildings.reserve(map.city().planned_as.size());
        change(options.settings);
    }

    void change(const Settings& settings) {
        simulation.change(settings);
        if (const std::optional<std::string> warning = simulation.crowding();
            warning && std::ranges::count(warnings, *warning) == 0)
            warnings.push_back(*warning);
    }

    void tick(std::span<const View> views, const std::optional<Car>& player) {
        frame = &simulation.tick(views, player);
        const std::vector<std::uint32_t>& planned_as = map.city().planned_as;
        buildings.clear();
        for (const ObjectId object : frame->objects)
            if (index_of(object) < planned_as.size())
                buildings.push_back(planned_as[index_of(object)]);
        near_player.reserve(frame->near_player.capacity());
        near_player = frame->near_player;
        std::erase_if(near_player, [](const Car& car) { return is_hosted(car.id); });
        scene = {frame->tick,  frame->cars,   near_player,   buildings,
                 frame->awake, frame->asleep, frame->people, frame->objects};
    }

    CityMap map;
    WorldOptions options;
    Simulation simulation;
    Journal<Parts> history;
    std::vector<std::string> warnings;
    const Frame* frame = nullptr;
    std::vector<std::uint32_t> buildings;
    std::vector<Car> near_player;
    Scene scene;
};

struct World::Past {
    CityMap map;
    WorldOptions options;
    Journal<Parts> history;
};

World::World(CityPlan plan, const Settings& settings, std::uint64_t seed, float range) {
    const WorldOptions options = sound({settings, seed, range});  // before the slow part
    parts_ = std::make_unique<Parts>(CityMap(std::move(plan)), options);
}

World::World(CityMap map, const WorldOptions& options)
    : parts_(std::make_unique<Parts>(std::move(map), options)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

const Scene& World::tick(std::span<const View> views, const std::optional<Car>& player) {
    if (views.empty()) throw InputError("A tick needs one view at least.");
    for (std::size_t i = 0; i < views.size(); ++i)
        if (!is_sound(views[i])) limits_of(views[i]).enforce(fmt::format("View {}", i));
    if (player) limits_of(*player).enforce("The player");

    if (parts_->history.is_kept())
        parts_->history.perform(*parts_, [kept = std::vector(views.begin(), views.end()),
                                          player](Parts& parts) { parts.tick(kept, player); });
    else
        parts_->tick(views, player);
    return scene();
}

const Settings& World::settings() const { return parts_->simulation.settings(); }

void World::change(const Settings& settings) {
    check_settings(settings);
    parts_->history.perform(*parts_, [settings](Parts& parts) { parts.change(settings); });
}

void World::set_bodies(std::span<const HostBody> bodies) {
    parts_->history.perform(*parts_, [kept = std::vector(bodies.begin(), bodies.end())](
                                         Parts& parts) { parts.simulation.set_bodies(kept); });
}

void World::hold_light(LaneId turn, std::optional<Light> light) {
    parts_->history.perform(*parts_,
                            [=](Parts& parts) { parts.simulation.hold_light(turn, light); });
}

const Scene& World::scene() const { return parts_->scene; }

Light World::light_of(LaneId turn) const {
    const RoadNetwork& network = map().city().network;
    const Lane& lane = turn_with_a_light(network, turn);
    return parts_->frame != nullptr ? light_in(*parts_->frame, network, lane)
                                    : lane.signal.light_at(0);
}

void World::reset(std::optional<std::uint64_t> seed) {
    WorldOptions options = parts_->options;
    options.seed = seed.value_or(options.seed);
    *this = World(map(), options);
}

World::Snapshot World::snapshot() const {
    return std::make_shared<const Past>(Past{map(), parts_->options, parts_->history.kept()});
}

void World::restore(const Snapshot& snapshot) {
    if (!snapshot) throw InputError("The snapshot is null.");
    if (!parts_->history.leads_to(snapshot->history))
        *this = World(snapshot->map, snapshot->options);
    parts_->history.go_on_to(snapshot->history, *parts_);
}

const CityMap& World::map() const { return parts_->map; }
Pose World::start() const { return map().start(); }
float World::ground_at(glm::vec2 place) const { return map().ground_at(place); }
std::span<const std::string> World::warnings() const { return parts_->warnings; }

}  // namespace malecon
