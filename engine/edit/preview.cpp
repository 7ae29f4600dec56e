#include "preview.hpp"

#include "scenario/director.hpp"

namespace malecon {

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
    preview.assessment = session.assessment();
    return preview;
}

}  // namespace malecon
