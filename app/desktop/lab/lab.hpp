// The window of a study. The operator gives a code, and the participant then meets only the
// instructions, the road and the questions.
#pragma once

#include "desktop/cab.hpp"
#include "desktop/panels/gui.hpp"
#include "desktop/scale_governor.hpp"
#include "desktop/stage_loader.hpp"
#include "render/renderer.hpp"
#include "study/participant.hpp"

namespace malecon {

class Lab {
public:
    struct Setup {
        const Study& study;
        std::filesystem::path results;
        Overrides overrides;
        PictureOptions picture;
    };

    /// The study, `preferences` and `window` must outlive it. Of the preferences it heeds the
    /// wheels, the sound, the language and the quality. All throw InputError.
    Lab(Setup setup, const Preferences& preferences, Window& window);

    /// Enrols a participant, or takes them up where they stopped.
    void admit(const std::string& code);
    /// Handles the events that have come, and shows the next picture.
    void show_frame();
    bool is_over() const { return is_quitting_; }
    /// Null until a code has been given.
    const Participant* participant() const { return participant_ ? &*participant_ : nullptr; }

private:
    enum class Phase : std::uint8_t { code, loading, ready, driving, question, done };

    void handle_events();
    void take_next_step();
    void finish_loading();
    /// What Enter does, outside a drive.
    void go_on();
    void show_drive();
    void show_page();
    SessionOptions options() const;
    Target target() const;

    Setup setup_;
    const Preferences& preferences_;
    Window& window_;
    Gui gui_;
    Cab cab_;
    Phase phase_ = Phase::code;
    std::optional<Participant> participant_;
    std::optional<Participant::Step> step_;
    std::optional<StageLoader> loader_;
    std::optional<Stage> stage_;
    std::optional<Renderer> renderer_;
    std::optional<Drive> drive_;

    std::array<char, 128> code_{};
    std::string complaint_;
    int rating_ = 0;  // none yet
    bool wants_to_go_on_ = false;
    bool is_full_screen_;
    bool is_quitting_ = false;
    ScaleGovernor governor_;
    Stopwatch frame_began_;
};

}  // namespace malecon
