#include "preview.hpp"

#include "scenario/director.hpp"
#include "study/rehearsal.hpp"

namespace malecon {
namespace {

std::optional<float> miss_of(const Scenario& scenario, const std::string& name,
                             const Preview::Moment& moment) {
    const auto actor = std::ranges::find(scenario.actors, name, &Actor::name);
    if (actor == scenario.actors.end()) return std::nullopt;
    const CarId id = id_of_actor(actor - scenario.actors.begin(), actor->look.is_person());
    std::optional<float> least;
    for (const std::vector<Car>* some : {&moment.cars, &moment.people, &moment.props})
        for (const Car& car : *some)
            for (const Actor::Action& action : actor->actions) {
                if (car.id != id || !action.reveal) continue;
                const float apart =
                    glm::distance(glm::vec2(car.pose.position), action.reveal->before);
                least = std::min(least.value_or(apart), apart);
            }
    return least;
}

}  // namespace

Preview Preview::of(const Stage& stage, const std::stop_token& stop) {
    Session session(
        stage, stage.options({.seat = {.is_in_cockpit = true}, .simulated = SimulatedDriver()}));
    Preview preview;
    const Tick end = session.director()->scenario().destination ? longest : longest / 3;
    do {
        const Frame& frame = session.tick();
        if (frame.tick % stride != 1) continue;
        Moment& moment = preview.moments.emplace_back(
            Moment{session.driver().car, frame.views.front(), frame.tick});
        moment.light_shifts = frame.light_shifts;
        std::vector<Car> all;
        if (const Guests* guests = session.simulation()->guests_if_any()) guests->find_cars(all);
        std::erase_if(all, [](const Car& car) { return car.id == player_id; });
        for (const std::vector<Car>* drawn : {&frame.cars, &frame.people})
            for (const Car& car : *drawn)
                if (std::ranges::count(all, car.id, &Car::id) == 0 ||
                    index_of(car.id) < first_guest_id)
                    all.push_back(car);
        for (const Car& car : all) {
            std::vector<Car>& others = car.look.is_prop() ? moment.props : moment.people;
            (car.look.is_vehicle() ? moment.cars : others).push_back(car);
        }
    } while (!session.is_over() && session.frame().tick < end && !stop.stop_requested());
    preview.firings = session.director()->firings();
    const Scenario& scenario = session.director()->scenario();
    const std::vector<Reaction> reactions = session.assessment().reactions;
    preview.faults = faults_of_hazards(scenario, reactions);
    for (const Reaction& reaction : reactions) {
        if (!reaction.seen) continue;
        auto& [name, time, arrival, miss] = preview.sightings.emplace_back(
            Sighting{reaction.name, to_seconds(*reaction.seen), reaction.first_sight.arrival});
        if (arrival) miss = miss_of(scenario, name, preview.at(time + *arrival));
    }
    return preview;
}

}  // namespace malecon
