#include "simulation.hpp"

#include <bit>
#include <cassert>
#include <list>

#include "craft_traffic.hpp"
#include "frame_objects.hpp"
#include "population.hpp"
#include "sight/crests.hpp"
#include "sight/occlusion.hpp"
#include "sight/static_culling.hpp"
#include "sight/tunnel_sight.hpp"
#include "sim/relocation/relocation.hpp"
#include "sim/tbv/tbv.hpp"
#include "surveyor.hpp"

namespace malecon {

class Simulation::Engine {
public:
    Engine(const City& city, const Settings& settings, std::uint64_t seed, float pvs_range)
        : city_(city),
          settings_(settings),
          fleet_(Fleet::make(settings.drivers, city.network, seed)),
          occlusion_(city, settings.pvs_method, pvs_range),
          sight_(city.grid),
          watch_(city.grid),
          population_(city.network, *fleet_, sight_, sightings_, seed),
          tbv_(city.grid, *fleet_, watch_, settings_.tbv, [this](CarId car) { wake(car); }),
          relocator_(city, *fleet_, sight_, watch_, sightings_, settings_, seed),
          static_culler_(city, occlusion_),
          tunnel_sight_(city, static_culler_) {
        static_culler_.use(settings.culling, settings.least_size);
        tbv_.move_to(make_home(settings.tbv.home, city));
        std::size_t craft_count = 0;
        for (const CraftRoutes& routes : city.craft) {
            craft_.emplace_back(routes, settings_, seed);
            craft_count += routes.count;
        }
        frame_.craft.reserve(craft_count);
    }

    const Frame& tick(std::span<const View> views, const std::optional<Car>& player) {
        assert(!views.empty());
        const Meters before{occlusion_.waited_seconds(), tbv_.revisits()};
        // §2.6 ends with this. So placed, what is tested is what is drawn.
        advance_awake_cars(player);
        find_visible_ground(views);
        find_watched_ground(views.front(), player);
        clear_hidden_wrecks();
        adjust_population();
        relocate_if_due();                 // steps 1 and 2
        wake_cars_in_visible_cells();      // step 3
        renew_expired_volumes();           // step 4
        find_cars_to_draw(views, player);  // step 5
        put_hidden_cars_to_sleep(views.front());
        return collect_frame(views, before);
    }

    void change(Settings settings) {
        if (settings.pvs_method != settings_.pvs_method) occlusion_.use(settings.pvs_method);
        if (settings.tbv.home != settings_.tbv.home)
            tbv_.move_to(make_home(settings.tbv.home, city_));
        settings.drivers = settings_.drivers;
        settings_ = settings;
        static_culler_.use(settings.culling, settings.least_size);
    }

    void find_cars_around(std::vector<Car>& cars) {
        const View& driver = frame_.views.front();
        const Rect near = Rect::around(driver.eye, near_driver);
        cars.clear();
        for (const Spot& spot :
             awake_in(Rect::around(driver.eye, std::max(driver.range, near_driver)))) {
            const Rect body = Rect::around(spot.centre, spot.radius);
            if (near.overlaps(body) ||
                (occlusion_.is_known()
                     ? occlusion_.ground().touches(PatchRect::fine(city_.grid, body))
                     : sight_.may_see(body)))
                cars.push_back(fleet_->car(spot.id));
        }
        cars.insert(cars.end(), guests_.begin(), guests_.end());
    }

    Survey survey(const Rect& area) const {
        Survey survey =
            Surveyor{city_, settings_, *fleet_, occlusion_, sight_, watch_, tbv_, relocator_}
                .survey(area);
        for (const CraftTraffic& traffic : craft_) traffic.describe(survey.craft);
        return survey;
    }

    std::vector<CullingStep> culling_steps() {
        return frame_.views.empty() ? std::vector<CullingStep>()
                                    : static_culler_.steps_for(frame_.views.front());
    }

    std::size_t culling_bytes() { return static_culler_.bytes(); }
    std::optional<float> buildings_hidden() {
        return frame_.views.empty() ? std::nullopt
                                    : occlusion_.buildings_hidden_from(frame_.views.front());
    }
    const Settings& settings() const { return settings_; }
    Fleet& fleet() const { return *fleet_; }

private:
    /// Running totals, of which a frame has the tick's share.
    struct Meters {
        double waited_seconds;
        std::uint64_t revisits;
    };

    bool has_sleepers() const { return fleet_->size() > fleet_->awake().size(); }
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
        for (const CarId car : wrecks_) {
            if (!fleet_->has(car)) continue;
            const Rect body =
                Rect::around(fleet_->pose_of(car).position, fleet_->look_of(car).radius());
            if (!sight_.may_have_seen(body) &&
                body.distance_to(glm::vec2(frame_.views.front().eye)) > Watch::near_player)
                population_.rehome(car);
        }
    }

    void find_visible_ground(std::span<const View> views) {
        if ((settings_.car_occlusion && !is_basic()) || settings_.culling == Culling::pvs)
            occlusion_.follow(frame_.views, views);
        else
            occlusion_.rest();
        if (is_basic())
            sight_.aim(views, fleet_->now());
        else if (settings_.car_occlusion && !occlusion_.is_known())
            sight_.map(views, fleet_->now(), tunnel_sight_.ground_seen_from(views));
        else
            sight_.map(views, fleet_->now(), unoccluded_ground());
        tbv_.follow(views.front());
        relocator_.follow(views.front());
    }

    /// Drivers who interact are awake all the way round, so that a turn of the head finds them
    /// settled.
    void find_watched_ground(const View& driver, const std::optional<Car>& player) {
        watch_.clear();
        if (is_basic()) return;
        if (drivers_interact())
            watch_.add(unoccluded_ground() != nullptr ? *unoccluded_ground() : sight_.visible(),
                       Watch::settling);
        else
            watch_.add(sight_.visible(), 0);
        if (player || drivers_interact())
            watch_.add(
                Rect::around(player ? player->pose.position : driver.eye, Watch::near_player));
    }

    void adjust_population() {
        const Population::Changes& changes = population_.adjust(settings_.cars);
        if (!changes.added.empty()) make_room();
        for (const CarId car : changes.removed) tbv_.forget(car);
        for (const CarId car : changes.added) settle(car);
    }

    /// So that no later tick need allocate.
    void make_room() {
        tbv_.make_room();
        const std::size_t cars = std::bit_ceil(fleet_->id_limit());
        spots_.reserve(cars);
        frame_.cars.reserve(cars);
        frame_.near_player.reserve(cars);
    }

    void relocate_if_due() {
        frame_.relocated = 0;
        if (!settings_.algorithm.relocation) return;
        const std::span<const Relocation> moved = relocator_.relocate_if_due();
        for (const Relocation& relocation : moved) settle(relocation.car);
        frame_.relocated = moved.size();
    }

    void wake_cars_in_visible_cells() {
        if (has_sleepers()) tbv_.wake_cars_in_visible_cells();
    }

    void renew_expired_volumes() {
        if (!has_sleepers()) return;
        tbv_.renew_expired_volumes();
        if (!settings_.algorithm.tbv) tbv_.wake_some();
    }

    /// Takes up a car that was just put somewhere, asleep.
    void settle(CarId car) {
        tbv_.forget(car);
        settings_.algorithm.tbv ? tbv_.settle(car) : wake(car);
    }

    void wake(CarId car) {
        const auto may_appear = [this](const Spot& spot) {
            return sight_.may_appear(Rect::around(spot.centre, spot.radius));
        };
        if (!fleet_->wake(car, may_appear)) population_.rehome(car);
    }

    /// Of a car on ground that may be seen.
    bool is_hidden_by_earth(const Car& car, std::span<const View> views) const {
        if (!sight_.is_mapped() || unoccluded_ground() == nullptr) return false;
        if (tunnel_sight_.encloses(car, occlusion_)) return true;
        if (city_.ground().is_flat()) return false;
        const Rect body = Rect::around(car.pose.position, car.look.radius());
        for (std::size_t i = 0; i < views.size(); ++i) {
            const bool is_blended = i < frame_.views.size() && can_blend(frame_.views[i], views[i]);
            if (sight_.frustums()[i].may_see(body) &&
                !is_behind_crest(city_, (is_blended ? frame_.views[i] : views[i]).eye, views[i].eye,
                                 car))
                return false;
        }
        return true;
    }

    void find_cars_to_draw(std::span<const View> views, const std::optional<Car>& player) {
        frame_.cars.clear();
        for (const Spot& spot : awake_in(sight_.bounds())) {
            if (!sight_.may_see(Rect::around(spot.centre, spot.radius))) continue;
            const Car car = fleet_->car(spot.id);
            if (!sight_.may_see(Rect::around(car.pose.position, car.look.radius()))) continue;
            if (is_hidden_by_earth(car, views)) continue;
            frame_.cars.push_back(car);
            sightings_.note(car.id, fleet_->now());
        }
        frame_.near_player.clear();
        if (player)
            for (const Spot& spot :
                 awake_in(Rect::around(player->pose.position, Watch::near_player)))
                frame_.near_player.push_back(fleet_->car(spot.id));
        for (const Car& guest : guests_) {
            if (sight_.may_see(Rect::around(guest.pose.position, guest.look.radius())))
                frame_.cars.push_back(guest);
            if (player && glm::distance(guest.pose.position, player->pose.position) < near_driver)
                frame_.near_player.push_back(guest);
        }
    }

    const Frame& collect_frame(std::span<const View> views, const Meters& before) {
        frame_.craft.clear();
        for (CraftTraffic& traffic : craft_) traffic.tick(views, frame_.craft);
        frame_.tick = fleet_->now();
        frame_.views.assign(views.begin(), views.end());
        find_objects_to_draw(static_culler_, frame_);
        frame_.awake = fleet_->awake().size();
        frame_.asleep = fleet_->size() - frame_.awake;
        frame_.revisited = tbv_.revisits() - before.revisits;
        frame_.longest_wait = fleet_->longest_wait();
        frame_.pvs_wait_seconds = occlusion_.waited_seconds() - before.waited_seconds;
        return frame_;
    }

    std::span<const Spot> awake_in(const Rect& area) {
        spots_.clear();
        fleet_->find_awake({area.min - largest_radius, area.max + largest_radius}, spots_);
        return spots_;
    }

    /// A car at the edge of sight may fail to fall asleep for a while, so each tries only now and
    /// then. That also spreads the work of switching TBV on.
    void put_hidden_cars_to_sleep(const View& driver) {
        if (!settings_.algorithm.tbv) return;
        const std::size_t tries_every =
            std::max<std::size_t>(16, fleet_->awake().size() / Tbv::switched_per_tick);
        for (std::size_t slot = fleet_->now() % tries_every; slot < fleet_->awake().size();
             slot += tries_every)
            if (const CarId car = fleet_->awake()[slot]; may_sleep(car, driver))
                tbv_.try_sleep(car);
    }

    /// One who looks back must find a car where it would be, and a queue must keep its order.
    bool may_sleep(CarId car, const View& driver) const {
        constexpr float longest_queue = 250;  // metres beyond the range
        if (drivers_interact() && fleet_->guests().is_wreck(car)) return false;
        if (sightings_.within(car,
                              drivers_interact() ? to_ticks(settings_.relocation.car_memory) : 0,
                              fleet_->now()))
            return false;
        const glm::vec3 position = fleet_->pose_of(car).position;
        return !watch_.covers(Rect::around(position, fleet_->look_of(car).radius())) &&
               (!fleet_->is_queueing(car) ||
                glm::distance(position, driver.eye) > driver.range + longest_queue);
    }

    const City& city_;
    Settings settings_;
    std::unique_ptr<Fleet> fleet_;
    Occlusion occlusion_;
    Sight sight_;
    Watch watch_;
    Sightings sightings_;
    Population population_;
    Tbv tbv_;
    Relocator relocator_;
    StaticCuller static_culler_;
    TunnelSight tunnel_sight_;
    std::list<CraftTraffic> craft_;
    std::vector<Car> guests_;  // without the player
    std::vector<CarId> wrecks_;
    std::vector<Spot> spots_;
    Frame frame_;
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
Guests& Simulation::guests() { return engine_->fleet().guests(); }
const Fleet& Simulation::fleet() const { return engine_->fleet(); }
void Simulation::find_cars_around(std::vector<Car>& cars) const { engine_->find_cars_around(cars); }
Survey Simulation::survey(const Rect& area) const { return engine_->survey(area); }
std::vector<CullingStep> Simulation::culling_steps() const { return engine_->culling_steps(); }
std::size_t Simulation::culling_bytes() const { return engine_->culling_bytes(); }
std::optional<float> Simulation::buildings_hidden() { return engine_->buildings_hidden(); }

}  // namespace malecon
