#include "population.hpp"

#include <algorithm>

namespace malecon {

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
    std::erase_if(pending_, [&](CarId car) {
        const bool belongs = index_of(car) < size;
        if (belongs == fleet_.has(car)) return true;
        return belongs ? try_add(car) : try_remove(car);
    });
    sightings_.make_room(fleet_.id_limit());
    return changes_;
}

void Population::rehome(CarId car) {
    fleet_.remove(car);
    pending_.push_back(car);
}

bool Population::try_add(CarId car) {
    const CarId party = fleet_.first_of_party(car);
    Random random(mix(seed_, fleet_.now()), index_of(party));
    Placement placement{network_.random_place(random)};
    if (!fleet_.suits(placement.place.lane)) return false;
    for (std::size_t i = index_of(party); i <= index_of(car); ++i)
        placement.look = fleet_.look_for(placement.place.lane, random);
    const Rect body =
        Rect::around(network_.pose_at(placement.place).position, placement.look.radius());
    const bool nothing_shown_yet = fleet_.now() == 1;
    if (!nothing_shown_yet && !network_.is_indoors(placement.place) && sight_.may_have_seen(body))
        return false;
    fleet_.add(car, placement);
    changes_.added.push_back(car);
    return true;
}

bool Population::try_remove(CarId car) {
    if (sightings_.within(car, Sight::memory, fleet_.now()) ||
        sight_.may_see(Rect::around(fleet_.pose_of(car).position, fleet_.look_of(car).radius())))
        return false;
    fleet_.remove(car);
    changes_.removed.push_back(car);
    return true;
}

}  // namespace malecon
