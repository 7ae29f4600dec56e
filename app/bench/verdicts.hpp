// What the measurements of `bench thesis` say of the thesis's claims, in words.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace malecon {

struct Lead {
    std::uint32_t cars;
    double basic_over_tbv;  // in the time of a tick
};
/// `leads` go from the smallest fleet to the largest, and there is one at least.
std::string verdict_on_lead(std::span<const Lead> leads);

struct Showing {
    std::uint32_t cars;
    double in_sight;
    double tick_us;
};
/// Whether the `few` show as large a share of what the `many` do as they did in the thesis.
std::string verdict_on_few(const Showing& many, const Showing& few, double thesis_share);

}  // namespace malecon
