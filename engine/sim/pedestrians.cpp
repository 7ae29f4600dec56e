#include "pedestrians.hpp"

#include "city/roads/fixtures.hpp"

namespace malecon {
namespace {

constexpr Pace walking{
    .speed = 1.3f, .least_gap = 3, .most_gap = 9, .radius = 2, .throng = 70, .queues = false};

}  // namespace

Pedestrians::Pedestrians(const RoadUsers::Shared& shared, Fleet& cars)
    : shared_(shared),
      walkways_(walkways_of(shared.city)),
      fleet_(People::make(
          {walkways_.network, walkways_.kinds,
           [&ground = shared.city.ground()](glm::vec2 place) { return ground.at(place); },
           [this](glm::vec2 place) { return posts_near(place); }, cars,
           shared.settings.drivers != Drivers::thesis},
          shared.seed, cars.now())),
      users_(shared, walkways_, *fleet_, walking, true) {}

void Pedestrians::advance(const std::optional<Car>& player) {
    fleet_->meet(player);
    fleet_->advance();
}

void Pedestrians::clear_hidden_casualties(const View& driver) {
    if (fleet_->now() % ticks_per_second != 0) return;
    for (std::size_t slot = fleet_->awake().size(); slot-- > 0;) {
        const CarId id = fleet_->awake()[slot];
        if (!fleet_->is_down(id)) continue;
        const Rect body = Rect::around(fleet_->pose_of(id).position, fleet_->look_of(id).radius());
        if (!shared_.sight.may_have_seen(body) &&
            body.distance_to(glm::vec2(driver.eye)) > Watch::near_player)
            users_.rehome(id);
    }
}

std::span<const Post> Pedestrians::posts_near(glm::vec2 place) {
    constexpr float margin = 3;  // metres
    const City& city = shared_.city;
    const Cell cell = city.grid.cell_at(place);
    const auto [known, is_new] = posts_.try_emplace(city.grid.index_of(cell));
    std::vector<Post>& posts = known->second;
    if (!is_new) return posts;
    const Rect area = city.grid.rect_of(cell).grown(margin);
    for (const Fixture& fixture : fixtures_in(city, area))
        if (city.ground().holds(fixture.foot)) posts.push_back({fixture.foot, 0.12f});
    city.tree_index.for_each_in(area, [&](std::uint32_t index) {
        posts.push_back({city.trees[index].position, 0.24f});
    });
    return posts;
}

}  // namespace malecon
