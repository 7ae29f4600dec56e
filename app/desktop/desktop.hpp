// The window's loop: input, as many ticks as time has passed for, and a picture.
#pragma once

#include "base/stopwatch.hpp"
#include "base/temporary_folder.hpp"
#include "cab.hpp"
#include "desktop/panels/gui.hpp"
#include "desktop/panels/panels.hpp"
#include "render/renderer.hpp"
#include "scale_governor.hpp"
#include "session/overrides.hpp"
#include "text/report.hpp"
#include "window_options.hpp"

namespace malecon {

/// What the window opens with.
struct Opening {
    Source source;
    Stage stage;
    Overrides overrides{};
    PictureOptions picture{};
    WindowOptions window{};
    XrayOptions xray{};
};

class Desktop {
public:
    /// It changes the preferences as the user does. They and the window must outlive it.
    Desktop(Opening opening, Preferences& preferences, Window& window);

    /// Handles the events that have come, and shows the next picture.
    void show_frame();
    bool is_over() const;
    Report finish();
    /// What is open, if it is over because the user has asked for the editor.
    std::optional<Source> to_be_edited() const {
        return wants_editor_ ? std::optional(opening_.source) : std::nullopt;
    }
    const Drive& drive() const { return *drive_; }
    /// The preferences that it began with, as the command line and its scenarios changed them.
    const Preferences& imposed() const { return imposed_; }
    const std::string& notice() const { return panels_.notice(); }

private:
    bool is_comparing() const { return comparison_ && !comparison_->is_over(); }
    /// The user's drive, unless a comparison or a debrief has taken its place.
    Drive& shown();
    /// `base` is for what neither the stage, the overrides nor the preferences set.
    void open(Opening opening, SessionOptions base);
    void start_loading(Source source);
    void open_debrief();
    void follow_cues();
    void change_camera();
    void turn_replay_camera();
    void grant(const Panels::Request& request);
    void handle_events();
    void open_dropped(std::span<const std::filesystem::path> files);
    void perform(Action action);
    void finish_loading();
    void follow_preferences();
    void change_car();
    void begin_again(Overrides overrides);
    float scale() const { return opening_.picture.scale.value_or(governor_.scale()); }
    Picture picture_at(float share);
    std::size_t draw(float share);
    void save_screenshot();

    Preferences& preferences_;
    Preferences imposed_;
    std::string chosen_car_;  // as the preferences last had it
    Window& window_;
    Gui gui_;
    Opening opening_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<TemporaryFolder> folder_;  // for the recording that a debrief needs
    std::unique_ptr<Drive> drive_;
    std::optional<Debrief> debrief_;
    std::optional<Comparison> comparison_;
    std::optional<StageLoader> loader_;
    std::optional<Panels::Request> request_;
    Panels panels_;
    Xray xray_;
    Cab cab_;

    std::optional<bool> cued_xray_;
    float last_seconds_ = 0;
    bool is_quitting_ = false;
    bool wants_editor_ = false;
    bool wants_screenshot_ = false;
    ScaleGovernor governor_;
    Stopwatch frame_began_;
    Tally frame_ms_;
    Tally scales_;
    Tally triangles_;
};

}  // namespace malecon
