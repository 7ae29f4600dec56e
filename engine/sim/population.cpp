#include "population.hpp"

#include <algorithm>

namespace malecon {
namespace {

constexpr std::size_t fetched_at_once = 32;

}  // namespace

Population::Population(const RoadNetwork& network, Fleet& fleet, const Sight& sight,
                       Sightings& sightings, std::uint64_t seed)
    : network_(network),
      fleet_(fleet),
      sight_(sight),
      sightings_(sightings),
      seed_(mix(seed, 0xca75)) {}

const Population::Changes& Population::adjust(std::uint32_t size) {
    changes_.added.clear();
    changes_.removed.clear();
    if (network_.traffic_metres() == 0) return changes_;

    size = static_cast<std::uint32_t>(std::min<std::size_t>(size, fleet_.capacity()));
    fleet_.expect(size);
    for (std::uint32_t i = std::min(size, size_); i < std::max(size, size_); ++i)
        pending_.push_back(CarId{i});
    size_ = size;
    std::size_t left = 0;
    for (std::size_t i = 0; i < pending_.size(); ++i) {
        if (i % fetched_at_once == 0) fetch_lanes_of(std::span(pending_).subspan(i));
        const CarId car = pending_[i];
        const bool belongs = index_of(car) < size;
        if (belongs != fleet_.has(car) && !(belongs ? try_add(car) : try_remove(car)))
            pending_[left++] = car;
    }
    pending_.resize(left);
    sightings_.make_room(fleet_.id_limit());
    return changes_;
}

void Population::rehome(CarId car) {
    fleet_.remove(car);
    pending_.push_back(car);
}

Random Population::chance_for(CarId car) const {
    return Random(mix(seed_, fleet_.now()), index_of(fleet_.first_of_party(car)));
}

/// Placing a million cars one by one would mostly be waiting for memory.
void Population::fetch_lanes_of(std::span<const CarId> cars) const {
    for (const CarId car : cars.first(std::min(cars.size(), fetched_at_once))) {
        Random random = chance_for(car);
        network_.lane(network_.random_lane(random)).prefetch();
    }
}

bool Population::try_add(CarId car) {
    const CarId party = fleet_.first_of_party(car);
    Random random = chance_for(car);
    Placement placement{network_.random_place(random)};
    if (!fleet_.suits(placement.place.lane)) return false;
    for (std::size_t i = index_of(party); i <= index_of(car); ++i)
        placement.look = fleet_.look_for(placement.place.lane, random);
    const bool nothing_shown_yet = fleet_.now() == 1;
    if (!nothing_shown_yet && !network_.is_indoors(placement.place) &&
        sight_.may_have_seen(
            Rect::around(network_.pose_at(placement.place).position, placement.look.radius())))
        return false;
    fleet_.add(car, placement);
    changes_.added.push_back(car);
    return true;
}

bool Population::try_remove(CarId car) {
    const Rect body = Rect::around(fleet_.pose_of(car).position, fleet_.look_of(car).radius());
    if (sightings_.within(car, Sight::memory, fleet_.now()) || sight_.may_see(body) ||
        sight_.senses(body))
        return false;
    fleet_.remove(car);
    changes_.removed.push_back(car);
    return true;
}

}  // namespace malecon
