// All that the window shows over the city.
#pragma once

#include "desktop/comparison.hpp"
#include "desktop/debrief.hpp"
#include "desktop/stage_loader.hpp"
#include "desktop/xray/xray.hpp"
#include "history.hpp"
#include "minimap.hpp"
#include "preferences_panel.hpp"
#include "scenario_panel.hpp"

namespace malecon {

class Panels {
public:
    /// What they show, and may change.
    struct Subject {
        Drive& drive;
        Xray& xray;
        Preferences& preferences;
        const Joysticks& joysticks;
        const StageLoader* loader;     // null unless something is being opened
        const Comparison* comparison;  // null unless one has been started
        float render_scale;
        Debrief* debrief = nullptr;  // null unless one is open
    };
    struct Request {
        enum Kind : std::uint8_t {
            compare_algorithms,
            compare_culling,
            close_comparison,
            open,
            again,
            change_weather,
            debrief,
            close_debrief
        } kind;
        std::filesystem::path path{};  // to open
        Weather weather{};             // to change to
    };

    /// Help that is `offered` shows until the car first gets going.
    explicit Panels(bool offered) : help_(offered ? Help::offered : Help::hidden) {}

    /// Takes in a frame that lasted `seconds`.
    void record(const Drive& drive, double seconds);
    /// Returns what the user has asked of the window, if anything.
    std::optional<Request> show(const Subject& subject);

    void toggle_help() { help_ = help_ == Help::hidden ? Help::asked_for : Help::hidden; }
    /// Shows a message for as long as it takes to read.
    void announce(std::string text);
    const std::string& notice() const { return notice_; }
    const History& history() const { return history_; }
    bool is_calibrating() const { return preferences_.is_calibrating(); }

private:
    enum class Help : std::uint8_t { hidden, offered, asked_for };

    void show_notices(const StageLoader* loader);
    std::optional<Request> show_main_panel(const Subject& subject);

    Help help_;
    History history_;
    bool are_people_graphed_ = false;
    Minimap minimap_;
    PreferencesPanel preferences_;
    ScenarioMenu scenarios_;
    std::optional<DriveResults> results_;  // while a drive is at its end
    std::string notice_;
    double notice_seconds_ = 0;  // left
    float loaded_ = 0;           // as the bar has it
};

/// For the window's title bar.
std::string title_of(const Session& session);

}  // namespace malecon
