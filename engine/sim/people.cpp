#include "people.hpp"

#include <malecon/os/os.hpp>

#include "city/roads/fixtures.hpp"

namespace malecon {
namespace {

constexpr Pace walking{
    .speed = 1.3f,
    .least_gap = 3,
    .most_gap = 9,
    .radius = person_radius,
    .headway = 6,
    .points = 32,
    .throng = 80,
    .enough_drawn = 36,
};
constexpr Pace cycling{.speed = 4.5f,
                       .least_gap = 8,
                       .most_gap = 20,
                       .radius = person_radius,
                       .headway = 40,
                       .queues = true,
                       .is_slow = true,
                       .throng = 2};
constexpr std::uint32_t people_to_a_cyclist = 60;

const Walkways& shared_walkways_of(const City& city) {
    return *city.walkways->get([&] {
        auto walkways = std::make_shared<const Walkways>(walkways_of(city));
        // Laying them freed millions of scraps, which some later tick would have to sweep up.
        os::trim_heap();
        return walkways;
    });
}

}  // namespace

float people_out_at(float hour) {
    constexpr float fewest = 0.15f;
    const float since_noon = std::fmod(hour + 12, 24.0f);
    const float night =  // from 20:00 to 1:00 it falls, and from 5:00 to 8:00 it lifts
        glm::smoothstep(8.0f, 13.0f, since_noon) - glm::smoothstep(17.0f, 20.0f, since_noon);
    return 1 - (1 - fewest) * night;
}

People::People(const RoadUsers::Shared& shared, Fleet& cars)
    : shared_(shared), walkways_(shared_walkways_of(shared.city)) {
    const bool cars_give_way = shared.settings.drivers != Drivers::thesis;
    const auto add = [&](std::unique_ptr<Fleet> fleet, const Streets& ways, const Pace& pace,
                         float memory) {
        fleets_.push_back(std::move(fleet));
        kinds_.push_back(std::make_unique<RoadUsers>(shared, ways, *fleets_.back(), pace, memory));
    };
    add(make_walkers(
            {walkways_.network, walkways_.kinds,
             [&ground = shared.city.ground()](glm::vec2 place) { return ground.at(place); },
             [this](glm::vec2 place) { return posts_near(place); }, cars, cars_give_way},
            shared.seed, cars.now()),
        walkways_, walking, 0.25f);
    if (cars_give_way) add(make_cyclists(cars, shared.seed), shared.city, cycling, 1);
}

std::size_t People::advance(const std::optional<Car>& player, const Hosted& hosted) {
    std::size_t knocked_down = 0;
    for (const std::unique_ptr<Fleet>& fleet : fleets_) {
        if (player) knocked_down += fleet->meet(*player);
        for (const Hosted::Member& member : hosted.members()) fleet->meet(member.car);
        fleet->advance();
    }
    return knocked_down;
}

void People::wake_and_relocate(const View& driver) {
    const Settings& settings = shared_.settings;
    auto wanted = static_cast<std::uint32_t>(
        std::lround(static_cast<double>(settings.people) * settings.people_out));
    if (kinds_.size() > 1) {
        const auto cyclists = static_cast<std::uint32_t>(
            std::min<std::size_t>(wanted / people_to_a_cyclist, fleets_.back()->capacity()));
        kinds_.back()->wake_and_relocate(driver, cyclists);
        wanted -= cyclists;
    }
    kinds_.front()->wake_and_relocate(driver, wanted);
}

std::span<const Post> People::posts_near(glm::vec2 place) {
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
