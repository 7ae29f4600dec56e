// All that the window shows over the city.
#pragma once

#include "history.hpp"
#include "minimap.hpp"
#include "xray/xray.hpp"

namespace malecon {

class Panels {
public:
    /// Help that is `offered` shows until the car first gets going.
    explicit Panels(bool offered) : help_(offered ? Help::offered : Help::hidden) {}

    /// Takes in a frame that lasted `seconds`.
    void record(const Drive& drive, double seconds);
    void show(Drive& drive, Xray& xray);

    void toggle() { is_shown_ = !is_shown_; }
    void toggle_help() { help_ = help_ == Help::hidden ? Help::asked_for : Help::hidden; }

private:
    enum class Help : std::uint8_t { hidden, offered, asked_for };

    bool is_shown_ = true;
    Help help_;
    History history_;
    Minimap minimap_;
};

/// For the window's title bar.
std::string title_of(const Drive& drive);

}  // namespace malecon
