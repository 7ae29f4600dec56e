#include "vicinity.hpp"

#include "sim/simulation.hpp"

namespace malecon {

Venue::Venue(Stage stage) : stage_(std::move(stage)), fixtures_(std::make_shared<Fixtures>()) {
    constexpr std::size_t most_lanes_prepared = 200'000;
    const City& city = stage_.city();
    if (stage_.is_recording())
        throw InputError("A recording cannot be driven. Give a city or a scenario.");
    if (city.network.traffic_metres() == 0)
        throw InputError(city.name +
                         " has no circuit of roads for a route to follow. Give a larger map.");
    // So that no reset has to.
    if (city.network.lanes().size() <= most_lanes_prepared)
        city.network.prepare_for_drivers(city.grid.bounds().min, city.grid.bounds().max);
}

Venue::Fixtures::InCell Venue::Fixtures::in(const City& city, Cell cell) {
    constexpr std::size_t most_cells = 50'000;  // some 50 square kilometres
    const std::size_t index = city.grid.index_of(cell);
    if (const std::shared_lock lock(mutex_); cells_.contains(index)) return cells_.at(index);
    auto fresh = std::make_shared<const std::vector<Obstacle>>(obstacles_in(city, cell));
    const std::scoped_lock lock(mutex_);
    if (cells_.size() >= most_cells) cells_.clear();
    return cells_[index] = fresh;
}

Obstacle box_of(const Car& car) {
    const glm::vec3 half = car.size() / 2.0f;
    return {car.pose.position + glm::vec3(0, 0, half.z), car.pose.forward(), half};
}

void Vicinity::gather(const Venue& venue, const Session& session, float range) {
    const Frame& frame = session.frame();
    const glm::vec2 place = session.driver().car.pose.position;
    const auto squared_distance = [&](glm::vec2 other) {
        return glm::dot(other - place, other - place);
    };

    session.simulation()->find_people_around(people_);
    users_.clear();
    for (const std::vector<Car>* list : {&frame.cars, &frame.people, &frame.props})
        users_.insert(users_.end(), list->begin(), list->end());
    for (const std::span<const Car> list :
         {std::span(frame.near_player), std::span<const Car>(people_)})
        for (const Car& user : list)
            if (squared_distance(user.pose.position) <
                std::pow(range + glm::length(user.size()) / 2, 2.0f))
                users_.push_back(user);
    const auto key = [&](const Car& user) {
        return std::tuple(squared_distance(user.pose.position), user.look.is_person(), user.id);
    };
    std::ranges::sort(users_, {}, key);
    users_.erase(std::ranges::unique(users_, {}, key).begin(), users_.end());

    const City& city = session.city();
    const CellRange near = city.grid.cells_in(Rect::around(place, range));
    if (near.first != range_.first || near.last != range_.last) {
        range_ = near;
        cells_.clear();
        near.for_each([&](Cell cell) { cells_.push_back(venue.fixtures().in(city, cell)); });
    }
    boxes_.clear();
    for (const Car& user : users_) boxes_.push_back(box_of(user));
    for (const Venue::Fixtures::InCell& cell : cells_)
        for (const Obstacle& box : *cell)
            if (const float reach = range + box.half_size.x + box.half_size.y;
                squared_distance(box.middle) < reach * reach)
                boxes_.push_back(box);
}

}  // namespace malecon
