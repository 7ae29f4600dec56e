#include "verdicts.hpp"

#include <fmt/format.h>
#include <malecon/traffic/clock.hpp>

#include "text/report.hpp"

namespace malecon {

std::string verdict_on_lead(std::span<const Lead> leads) {
    std::size_t first = leads.size();  // from which A.TBV is always ahead
    while (first > 0 && leads[first - 1].basic_over_tbv > 1) --first;
    const std::string ahead =
        first == leads.size()
            ? fmt::format("A.TBV is not ahead even with {} cars", leads.back().cars)
            : fmt::format("A.TBV is ahead from {} cars up", leads[first].cars);
    if (leads.size() == 1) return fmt::format("Here the tick alone is timed, and {}.", ahead);
    return fmt::format(
        "Here the tick alone is timed, and {}.\nA.Básico's time over A.TBV's {} with the fleet: "
        "from {} to {}.",
        ahead,
        leads.back().basic_over_tbv > leads.front().basic_over_tbv ? "grows" : "does not grow",
        rounded(leads.front().basic_over_tbv), rounded(leads.back().basic_over_tbv));
}

std::string verdict_on_few(const Showing& many, const Showing& few, double thesis_share) {
    if (many.in_sight == 0)
        return fmt::format("Here none of the {} came into sight, so there is no verdict.",
                           many.cars);
    constexpr double frame_us = 1e6 / ticks_per_second;
    const double share = few.in_sight / many.in_sight;
    return fmt::format(
        "Here the {} show {:.0f}% of what the {} do, against the thesis's {:.0f}%: its claim {}.\n"
        "Their ticks take {}% and {}% of a frame at 60 a second.",
        few.cars, 100 * share, many.cars, 100 * thesis_share,
        share >= thesis_share ? "holds" : "is not reached", rounded(100 * few.tick_us / frame_us),
        rounded(100 * many.tick_us / frame_us));
}

}  // namespace malecon
