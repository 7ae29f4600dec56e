// The window's loop: input, as many ticks as time has passed for, and a picture.
#pragma once

#include "panels/gui.hpp"
#include "panels/panels.hpp"
#include "render/renderer.hpp"
#include "sound/speaker.hpp"

namespace malecon {

class Desktop {
public:
    /// It changes the preferences as the user does. They and the window must outlive it.
    Desktop(Venue venue, Preferences& preferences, Window& window);

    /// Handles the events that have come, and shows the next picture.
    void show_frame();
    bool is_over() const;
    Report finish();
    const Drive& drive() const { return *drive_; }
    /// The preferences that it began with, as the options of its venues changed them.
    const Preferences& imposed() const { return imposed_; }
    const std::string& notice() const { return panels_.notice(); }

private:
    bool is_comparing() const { return comparison_ && !comparison_->is_over(); }
    /// The user's drive, unless a comparison has taken its place.
    Drive& shown() { return is_comparing() ? comparison_->drive() : *drive_; }
    void open(Venue venue);
    void start_loading(const std::filesystem::path& path);
    void pass_time();
    void follow_cues();
    void change_camera();
    void grant(const Panels::Request& request);
    void handle_events();
    void perform(Action action);
    void finish_loading();
    void follow_preferences();
    void tick();
    std::size_t draw(float share);
    void save_screenshot();

    Preferences& preferences_;
    Preferences imposed_;
    Window& window_;
    Gui gui_;
    Venue venue_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<Drive> drive_;
    std::optional<Comparison> comparison_;
    std::optional<VenueLoader> loader_;
    std::optional<Panels::Request> request_;
    Panels panels_;
    Xray xray_;
    Keyboard keyboard_;
    Joysticks joysticks_;
    std::optional<Speaker> speaker_;

    std::optional<bool> cued_xray_;
    double owed_ = 0;  // ticks
    float last_seconds_ = 0;
    bool is_quitting_ = false;
    bool wants_screenshot_ = false;
    Tally frame_ms_;
    Tally triangles_;
};

}  // namespace malecon
