#include "progress_bar.hpp"

#include <fmt/format.h>
#include <malecon/os/os.hpp>

namespace malecon {

void ProgressBar::operator()(float share) {
    constexpr int width = 40;
    const bool in_place = os::errors_go_to_a_terminal();
    const int step = in_place ? 1 : 10;
    const int percent = static_cast<int>(share * 100) / step * step;
    if (percent == shown_) return;
    shown_ = percent;
    fmt::print(stderr, "{} [{:<{}}] {:3}%{}", label_, std::string(percent * width / 100, '#'),
               width, percent, in_place && percent < 100 ? '\r' : '\n');
}

}  // namespace malecon
