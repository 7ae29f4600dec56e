#include <malecon/engine/simulation.hpp>

#include <cassert>

#include "occlusion.hpp"
#include "population.hpp"
#include "relocation.hpp"
#include "static_culling.hpp"
#include "surveyor.hpp"
#include "tbv.hpp"

namespace malecon {

class Simulation::Engine {
public:
    Engine(const City& city, const Settings& settings, std::uint64_t seed, float pvs_range)
        : city_(city),
          settings_(settings),
          fleet_(city.network, seed),
          occlusion_(city, settings.pvs_method, pvs_range),
          sight_(city.grid),
          population_(city.network, fleet_, sight_, sightings_, seed),
          tbv_(city.grid, fleet_, sight_, settings_.tbv),
          relocator_(city, fleet_, sight_, sightings_, settings_.relocation, seed),
          static_culler_(city) {}

    const Frame& tick(std::span<const View> views) {
        assert(!views.empty());
        const double waited = occlusion_.waited_seconds();
        fleet_.advance();
        find_visible_ground(views);
        adjust_population();
        frame_.relocated =
            settings_.algorithm.relocation ? relocate_if_due() : 0;  // §2.6, steps 1 and 2
        if (settings_.algorithm.tbv) {
            tbv_.wake_cars_in_visible_cells();  // step 3
            tbv_.renew_expired_volumes();       // step 4
        }
        draw_or_put_to_sleep();  // step 5
        static_culler_.cull(settings_.culling, views, occlusion_, frame_.objects);

        frame_.tick = fleet_.now();
        frame_.views.assign(views.begin(), views.end());
        frame_.awake = fleet_.awake().size();
        frame_.asleep = fleet_.size() - frame_.awake;
        frame_.pvs_wait_seconds = occlusion_.waited_seconds() - waited;
        return frame_;
    }

    void change(const Settings& settings) {
        if (settings_.algorithm.tbv && !settings.algorithm.tbv) tbv_.wake_all();
        if (settings.pvs_method != settings_.pvs_method) occlusion_.use(settings.pvs_method);
        settings_ = settings;
    }

    Survey survey(const Rect& area) const {
        return Surveyor{city_, settings_, fleet_, occlusion_, sight_, tbv_, relocator_}.survey(
            area);
    }
    std::optional<float> buildings_hidden() {
        return frame_.views.empty() ? std::nullopt
                                    : occlusion_.buildings_hidden_from(frame_.views.front());
    }
    const Settings& settings() const { return settings_; }
    const Fleet& fleet() const { return fleet_; }

private:
    bool is_basic() const { return !settings_.algorithm.tbv && !settings_.algorithm.relocation; }

    void find_visible_ground(std::span<const View> views) {
        const bool occludes_cars = settings_.car_occlusion && !is_basic();
        if (occludes_cars || settings_.culling == Culling::pvs)
            occlusion_.follow(frame_.views, views);
        else
            occlusion_.rest();
        if (is_basic())
            sight_.aim(views, fleet_.now());
        else
            sight_.map(views, fleet_.now(),
                       occludes_cars && occlusion_.is_known() ? &occlusion_.ground() : nullptr);
        tbv_.follow(views.front());
        relocator_.follow(views.front());
    }

    void adjust_population() {
        const Population::Changes& changes = population_.adjust(settings_.cars);
        for (const CarId car : changes.removed) tbv_.forget(car);
        for (const CarId car : changes.added) settle(car);
    }

    std::size_t relocate_if_due() {
        const std::span<const Relocation> moved = relocator_.relocate_if_due();
        for (const Relocation& relocation : moved) settle(relocation.car);
        return moved.size();
    }

    /// Takes up a car that was just put somewhere, asleep.
    void settle(CarId car) {
        if (settings_.algorithm.tbv)
            tbv_.settle(car);
        else
            fleet_.wake(car);
    }

    void draw_or_put_to_sleep() {
        // A car at the edge of sight may fail to fall asleep for a while, so each tries only now
        // and then. That also spreads the work of switching TBV on.
        constexpr Tick tries_every = 16;
        const bool may_sleep = settings_.algorithm.tbv;
        const Tick now = fleet_.now();
        frame_.cars.clear();
        drowsy_.clear();
        for (const AwakeCar& car : fleet_.awake()) {
            if (sight_.may_see(Rect::around(car.position(), car.radius))) {
                frame_.cars.push_back(
                    {car.id, fleet_.pose_of(car), car.speed(), fleet_.look_of(car.id)});
                sightings_.note(car.id, now);
            } else if (may_sleep && (index_of(car.id) + now) % tries_every == 0) {
                drowsy_.push_back(car.id);
            }
        }
        for (const CarId car : drowsy_) tbv_.try_sleep(car);
    }

    const City& city_;
    Settings settings_;
    Fleet fleet_;
    Occlusion occlusion_;
    Sight sight_;
    Sightings sightings_;
    Population population_;
    Tbv tbv_;
    Relocator relocator_;
    StaticCuller static_culler_;
    std::vector<CarId> drowsy_;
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
const Frame& Simulation::tick(std::span<const View> views) { return engine_->tick(views); }
const Fleet& Simulation::fleet() const { return engine_->fleet(); }
Survey Simulation::survey(const Rect& area) const { return engine_->survey(area); }
std::optional<float> Simulation::buildings_hidden() { return engine_->buildings_hidden(); }

}  // namespace malecon
