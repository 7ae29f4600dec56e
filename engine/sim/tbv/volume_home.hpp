// Where the temporal bounding volumes are kept by place: in the thesis's regular grid, or in one of
// the trees that it weighs against that (§1.4).
#pragma once

#include <malecon/culling/patches.hpp>
#include <malecon/engine/settings.hpp>

#include <memory>

#include "city/city.hpp"

namespace malecon {

/// In ticks.
constexpr Tick longest_period = (1 << 16) - 1;
constexpr Tick epoch_length = 64;
/// In which volumes may expire, at any one time.
constexpr std::size_t epoch_count = longest_period / epoch_length + 2;

struct Volume {
    PatchRect patches;
    Tick expiry = 0;  // the last tick on which it holds the car; 0 if the car has no volume
};

/// Nobody tells a home that a volume is gone, so what it finds may be out of date.
class VolumeHome {
public:
    VolumeHome() = default;
    VolumeHome(const VolumeHome&) = delete;
    VolumeHome& operator=(const VolumeHome&) = delete;
    virtual ~VolumeHome() = default;

    /// For cars whose ids are below `id_limit`.
    virtual void make_room(std::size_t id_limit) = 0;
    virtual void file(CarId car, const Volume& volume, Tick now) = 0;
    /// Appends at least the cars whose volumes touch `visible`, given that none touched it as it
    /// was `before`. It may forget any volume that touches `visible`.
    virtual void find_revealed(const PatchSet& visible, const PatchSet& before,
                               std::vector<CarId>& cars) = 0;
    /// Appends at least the cars whose volumes touch `area`, which is of the finest level.
    virtual void find_in(PatchRect area, std::vector<CarId>& cars) const = 0;
};

std::unique_ptr<VolumeHome> grid_home();
std::unique_ptr<VolumeHome> make_home(TbvHome home, const City& city);

}  // namespace malecon
