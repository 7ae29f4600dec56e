#include "simulation.hpp"

#include <cassert>
#include <list>

#include "craft_traffic.hpp"
#include "frame_objects.hpp"
#include "lights.hpp"
#include "people.hpp"
#include "sight/lookout.hpp"
#include "sight/occlusion.hpp"
#include "sight/static_culling.hpp"
#include "sight/tunnel_sight.hpp"
#include "surveyor.hpp"

namespace malecon {

class Simulation::Engine {
public:
    Engine(const City& city, const Settings& settings, std::uint64_t seed, float pvs_range)
        : city_(city),
          settings_(settings),
          fleet_(Fleet::make(settings.drivers, city.network, seed, pace_in(settings.weather))),
          occlusion_(city, settings.pvs_method, pvs_range,
                     [&city, has_idm = settings.drivers != Drivers::thesis](const Rect& ground) {
                         constexpr float beyond = 120;  // metres, to which those cars' paths go
                         const Rect watched = ground.grown(Watch::settling + beyond);
                         if (has_idm) city.network.prepare_for_drivers(watched.min, watched.max);
                     }),
          sight_(city.grid),
          watch_(city.grid),
          shared_{city, settings_, sight_, watch_, seed},
          cars_(shared_, city, *fleet_,
                {.speed = 9,
                 .least_gap = 18,
                 .most_gap = 45,
                 .radius = largest_radius,
                 .headway = 1.5f,
                 .points = 26,
                 .queues = drivers_interact()},
                drivers_interact() ? 1 : 0),
          static_culler_(city, occlusion_),
          tunnel_sight_(city, static_culler_),
          lookout_(city, occlusion_) {
        use_culling();
        std::size_t craft_count = 0;
        for (const CraftRoutes& routes : city.craft) {
            craft_.emplace_back(routes, settings_, seed);
            craft_count += routes.count;
        }
        frame_.craft.reserve(craft_count);
    }

    const Frame& tick(std::span<const View> views, const std::optional<Car>& player) {
        assert(!views.empty());
        const View& driver = views.front();
        const Meters before{occlusion_.waited_seconds(), cars_.tbv().revisits()};
        if (settings_.people > 0 && !people_) people_.emplace(shared_, *fleet_);
        // §2.6 ends with this. So placed, what is tested is what is drawn.
        advance_awake_cars(player);
        frame_.people_hit = people_ ? people_->advance(player, hosted_) : 0;
        find_visible_ground(views);
        find_watched_ground(driver, player);
        clear_hidden_wrecks();
        frame_.relocated = cars_.wake_and_relocate(driver, settings_.cars);  // steps 1 to 4
        find_cars_to_draw(views);                                            // step 5
        find_cars_near_vehicles();
        cars_.put_hidden_ones_to_sleep(driver);
        frame_.people.clear();
        if (people_) do_the_same_for_people(views);
        add_guests();
        return collect_frame(views, before);
    }

    void change(Settings settings) {
        if (settings.pvs_method != settings_.pvs_method) occlusion_.use(settings.pvs_method);
        if (settings.tbv.home != settings_.tbv.home) {
            cars_.keep_volumes_in(settings.tbv.home);
            for (const auto& kind : people()) kind->keep_volumes_in(settings.tbv.home);
        }
        settings.drivers = settings_.drivers;
        settings_ = settings;
        use_culling();
    }

    void set_bodies(std::span<const HostBody> bodies) { hosted_.set(bodies, fleet_->guests()); }

    void hold_light(LaneId turn, std::optional<Light> light) {
        turn_with_a_light(city_.network, turn);
        Limits().up_to("light", light.value_or(Light::red), Light::red).enforce();
        fleet_->guests().hold_light(turn, light);
    }

    std::optional<std::string> crowding() const {
        if (settings_.cars <= fleet_->capacity() || city_.network.traffic_metres() == 0)
            return std::nullopt;
        return fmt::format(
            "These roads take only {} cars that keep apart, so there are not {}. With the thesis's "
            "drivers they take any number.",
            fleet_->capacity(), settings_.cars);
    }

    void find_cars_around(std::vector<Car>& cars) {
        const View& driver = frame_.views.front();
        const Rect near = Rect::around(driver.eye, near_driver);
        cars.clear();
        for (const Spot& spot :
             cars_.awake_in(Rect::around(driver.eye, std::max(driver.range, near_driver)))) {
            const Rect body = Rect::around(spot.centre, spot.radius);
            if (near.overlaps(body) ||
                (occlusion_.is_known()
                     ? occlusion_.ground().touches(PatchRect::fine(city_.grid, body))
                     : sight_.may_see(body)))
                cars.push_back(fleet_->car(spot.id));
        }
        for (const Car& guest : guests_)
            if (!guest.look.is_person()) cars.push_back(guest);
    }

    void find_people_around(std::vector<Car>& found) const {
        found.clear();
        for (const auto& kind : people())
            for (const Spot& spot :
                 kind->awake_in(Rect::around(frame_.views.front().eye, wakeful_reach())))
                found.push_back(kind->fleet().car(spot.id));
        for (Car& person : found) person.id = id_in_frame(person.id, person.look);
        for (const Car& guest : guests_)
            if (guest.look.is_person()) found.push_back(guest);
    }

    Survey survey(const Rect& area) const {
        const auto surveyor_of = [&](const RoadUsers& users) {
            return Surveyor{city_,  settings_,   users.fleet(),     occlusion_,       sight_,
                            watch_, users.tbv(), users.relocator(), users.sightings()};
        };
        Survey survey = surveyor_of(cars_).survey(area);
        for (const auto& kind : people())
            std::ranges::copy(surveyor_of(*kind).members_in(area),
                              std::back_inserter(survey.people));
        for (const CraftTraffic& traffic : craft_) traffic.describe(survey.craft);
        return survey;
    }

    void cull_again(Frame& frame) {
        if (frame_.views.empty()) return;
        if (culls_by_pvs() && !occlusion_.is_known())
            occlusion_.follow(views_before_, frame_.views);
        list_scenery(frame);
    }

    std::vector<CullingStep> culling_steps() {
        return frame_.views.empty() ? std::vector<CullingStep>()
                                    : static_culler_.steps_for(frame_.views.front());
    }

    std::size_t culling_bytes() { return static_culler_.bytes(); }
    std::optional<float> buildings_hidden() {
        return frame_.views.empty() || !settings_.lists_scenery
                   ? std::nullopt
                   : occlusion_.buildings_hidden_from(frame_.views.front());
    }
    const Settings& settings() const { return settings_; }
    Fleet& fleet() const { return *fleet_; }
    std::span<const std::unique_ptr<RoadUsers>> people() const {
        return people_ ? people_->kinds() : std::span<const std::unique_ptr<RoadUsers>>();
    }

private:
    /// Running totals, of which a frame has the tick's share.
    struct Meters {
        double waited_seconds;
        std::uint64_t revisits;
    };

    void use_culling() {
        if (settings_.lists_scenery) static_culler_.use(settings_.culling, settings_.least_size);
    }
    bool culls_by_pvs() const {
        return settings_.lists_scenery && settings_.culling == Culling::pvs;
    }
    void list_scenery(Frame& frame) {
        settings_.lists_scenery ? find_objects_to_draw(static_culler_, frame)
                                : frame.objects.clear();
    }
    /// Metres round the player and the host's vehicles, within which nobody sleeps.
    float wakeful_reach() const {
        constexpr float settling = 20;
        return std::max(Watch::near_player, settings_.sensor_range + settling);
    }

    bool has_sleepers() const {
        return cars_.has_sleepers() || std::ranges::any_of(people(), &RoadUsers::has_sleepers);
    }
    bool is_basic() const {
        return !settings_.algorithm.tbv && !settings_.algorithm.relocation && !has_sleepers();
    }
    bool drivers_interact() const { return settings_.drivers != Drivers::thesis; }
    const PatchSet* unoccluded_ground() const {
        return settings_.car_occlusion && occlusion_.is_known() ? &occlusion_.ground() : nullptr;
    }

    void advance_awake_cars(std::optional<Car> player) {
        if (fleet_->guests_if_any() == nullptr) return fleet_->advance();
        Guests& guests = fleet_->guests();
        if (player) {
            player->id = player_id;
            guests.move_body(*player);
        } else {
            guests.drop_body(player_id);
        }
        hosted_.move(guests, fleet_->now());
        fleet_->advance();
        guests_.clear();
        guests.find_cars(guests_);
        std::erase_if(guests_, [](const Car& car) { return car.id == player_id; });
    }

    /// A wreck of the fleet goes once it has lain for a while and nobody is near it or has looked
    /// its way.
    void clear_hidden_wrecks() {
        constexpr Tick towing = to_ticks(45);
        if (!drivers_interact() || fleet_->now() % ticks_per_second != 0) return;
        wrecks_.clear();
        fleet_->guests().find_wrecks(towing, wrecks_);
        for (const CarId car : wrecks_)
            if (fleet_->has(car)) cars_.clear_away_if_hidden(car, frame_.views.front().eye);
    }

    void find_visible_ground(std::span<const View> views) {
        if ((settings_.car_occlusion && !is_basic()) || culls_by_pvs())
            occlusion_.follow(frame_.views, views);
        else
            occlusion_.rest();
        if (is_basic())
            sight_.aim(views, fleet_->now());
        else if (settings_.car_occlusion && !occlusion_.is_known())
            sight_.map(views, fleet_->now(), tunnel_sight_.ground_seen_from(views));
        else
            sight_.map(views, fleet_->now(), unoccluded_ground());
    }

    /// Drivers who interact are awake all the way round, so that a turn of the head finds them
    /// settled.
    void find_watched_ground(const View& driver, const std::optional<Car>& player) {
        vehicles_.clear();
        if (player) vehicles_.emplace_back(player->pose.position);
        for (const Hosted::Member& member : hosted_.members())
            if (!member.body.is_obstacle) vehicles_.emplace_back(member.body.pose.position);
        sight_.sense_from(vehicles_, settings_.sensor_range);
        if (is_basic()) return watch_.cover(nullptr, 0);
        if (!drivers_interact())
            return watch_.cover(&sight_.visible(), 0, vehicles_, wakeful_reach());
        if (!player) vehicles_.emplace_back(driver.eye);
        watch_.cover(unoccluded_ground() != nullptr ? unoccluded_ground() : &sight_.visible(),
                     Watch::settling, vehicles_, wakeful_reach());
        if (!player) vehicles_.pop_back();
    }

    /// Of one on ground that may be seen.
    bool is_hidden_after_all(const Car& car, std::span<const View> views) {
        return sight_.is_mapped() && settings_.car_occlusion &&
               ((occlusion_.is_known() && tunnel_sight_.encloses(car, occlusion_)) ||
                lookout_.hides(car, {frame_.views, views, sight_.frustums()}));
    }

    void find_cars_to_draw(std::span<const View> views) {
        // So that no later tick allocates.
        const std::size_t room = fleet_->room_to_wake();
        for (std::vector<Car>* list : {&frame_.cars, &frame_.near_player}) list->reserve(room);
        frame_.cars.clear();
        cars_.find_those_to_draw(frame_.cars,
                                 [&](const Car& car) { return is_hidden_after_all(car, views); });
    }

    void find_cars_near_vehicles() {
        std::vector<Car>& near = frame_.near_player;
        near.clear();
        for (const glm::vec2 place : vehicles_)
            for (const Spot& spot : cars_.awake_in(Rect::around(place, wakeful_reach())))
                near.push_back(fleet_->car(spot.id));
        if (vehicles_.size() < 2) return;
        std::ranges::sort(near, {}, &Car::id);
        near.erase(std::ranges::unique(near, {}, &Car::id).begin(), near.end());
    }

    void add_guests() {
        frame_.props.clear();
        const float reach = std::max(near_driver, wakeful_reach());
        for (const Car& guest : guests_) {
            const glm::vec2 place = guest.pose.position;
            if (!is_hosted(guest.id) && sight_.may_see(Rect::around(place, guest.look.radius())))
                list_for(guest.look, frame_).push_back(guest);
            if (!guest.look.is_person() && std::ranges::any_of(vehicles_, [&](glm::vec2 vehicle) {
                    return glm::distance(place, vehicle) < reach + glm::length(guest.own_size) / 2;
                }))
                frame_.near_player.push_back(guest);
        }
        if (const Guests* guests = fleet_->guests_if_any()) {
            frame_.light_shifts.assign(guests->light_shifts().begin(),
                                       guests->light_shifts().end());
            frame_.held_lights.assign(guests->held_lights().begin(), guests->held_lights().end());
        }
    }

    void do_the_same_for_people(std::span<const View> views) {
        if (fleet_->now() % ticks_per_second == 0)
            for (const auto& kind : people())
                for (std::size_t slot = kind->fleet().awake().size(); slot-- > 0;)
                    if (const CarId id = kind->fleet().awake()[slot]; kind->fleet().is_down(id))
                        kind->clear_away_if_hidden(id, views.front().eye);
        people_->wake_and_relocate(views.front());
        frame_.people_awake = frame_.people_asleep = 0;
        for (const auto& kind : people()) {
            kind->find_those_to_draw(frame_.people, [&](const Car& person) {
                return is_hidden_after_all(person, views);
            });
            kind->put_hidden_ones_to_sleep(views.front());
            frame_.people_awake += kind->fleet().awake().size();
            frame_.people_asleep += kind->fleet().size() - kind->fleet().awake().size();
        }
        for (Car& person : frame_.people) person.id = id_in_frame(person.id, person.look);
    }

    const Frame& collect_frame(std::span<const View> views, const Meters& before) {
        frame_.craft.clear();
        for (CraftTraffic& traffic : craft_) traffic.tick(views, frame_.craft);
        frame_.tick = fleet_->now();
        views_before_ = frame_.views;
        frame_.views.assign(views.begin(), views.end());
        list_scenery(frame_);
        frame_.awake = fleet_->awake().size();
        frame_.asleep = fleet_->size() - frame_.awake;
        frame_.revisited = cars_.tbv().revisits() - before.revisits;
        frame_.longest_wait = fleet_->longest_wait();
        frame_.pvs_wait_seconds = occlusion_.waited_seconds() - before.waited_seconds;
        return frame_;
    }

    const City& city_;
    Settings settings_;
    std::unique_ptr<Fleet> fleet_;
    Occlusion occlusion_;
    Sight sight_;
    Watch watch_;
    RoadUsers::Shared shared_;
    RoadUsers cars_;
    std::optional<People> people_;  // once any have been asked for
    StaticCuller static_culler_;
    TunnelSight tunnel_sight_;
    Lookout lookout_;
    std::list<CraftTraffic> craft_;
    std::vector<Car> guests_;  // without the player
    Hosted hosted_;
    std::vector<glm::vec2> vehicles_;  // where the player and those of the host are
    std::vector<CarId> wrecks_;
    Frame frame_;
    std::vector<View> views_before_;  // of the tick before that
};

Simulation::Simulation(const City& city, const Settings& settings, std::uint64_t seed,
                       float pvs_range)
    : engine_(std::make_unique<Engine>(city, settings, seed, pvs_range)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

const Settings& Simulation::settings() const { return engine_->settings(); }
void Simulation::change(const Settings& settings) { engine_->change(settings); }
const Frame& Simulation::tick(std::span<const View> views, const std::optional<Car>& player) {
    return engine_->tick(views, player);
}
void Simulation::set_bodies(std::span<const HostBody> bodies) { engine_->set_bodies(bodies); }
void Simulation::hold_light(LaneId turn, std::optional<Light> light) {
    engine_->hold_light(turn, light);
}
std::optional<std::string> Simulation::crowding() const { return engine_->crowding(); }
Guests& Simulation::guests() { return engine_->fleet().guests(); }
const Fleet& Simulation::fleet() const { return engine_->fleet(); }
void Simulation::find_cars_around(std::vector<Car>& cars) const { engine_->find_cars_around(cars); }
std::vector<const Fleet*> Simulation::people() const {
    std::vector<const Fleet*> fleets;
    for (const auto& kind : engine_->people()) fleets.push_back(&kind->fleet());
    return fleets;
}
void Simulation::find_people_around(std::vector<Car>& people) const {
    engine_->find_people_around(people);
}
Survey Simulation::survey(const Rect& area) const { return engine_->survey(area); }
void Simulation::cull_again(Frame& frame) { engine_->cull_again(frame); }
std::vector<CullingStep> Simulation::culling_steps() const { return engine_->culling_steps(); }
std::size_t Simulation::culling_bytes() const { return engine_->culling_bytes(); }
std::optional<float> Simulation::buildings_hidden() { return engine_->buildings_hidden(); }

}  // namespace malecon
