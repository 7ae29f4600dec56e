// The editor's window. It only shows a project, and turns the mouse and the keys into its commands.
#pragma once

#include "editor/panels/dialogs.hpp"
#include "editor/panels/timeline.hpp"
#include "editor/views/city_picture.hpp"
#include "editor/views/drawings.hpp"
#include "pointer.hpp"
#include "test_drive.hpp"

namespace malecon {

class Editor {
public:
    /// `preferences` and `window` must outlive it. Unsaved work is kept in the folder of `drafts`.
    /// Throws InputError.
    Editor(const Source& source, const PictureOptions& picture, const Preferences& preferences,
           std::filesystem::path drafts, Window& window);

    /// Handles the events that have come, and shows the next picture if it would differ.
    void show_frame();
    bool is_over() const { return is_quitting_; }
    bool is_driving() const { return drive_ != nullptr; }
    Workbench& bench() { return *bench_; }
    /// As they were last shown.
    std::span<const Outlook> outlooks() const { return outlooks_; }

private:
    /// What a menu or a key asks for.
    struct Command {
        Words menu;
        Words name;
        SDL_Scancode key;
        SDL_Keymod held;
        void (*action)(Editor&);
    };
    static std::span<const Command> commands();

    // editor.cpp
    void handle_events();
    void handle_key(const SDL_Keysym& key);
    void take_up(Tool tool);
    void lay_out();
    void show_views();
    void show_panels();
    void show_toolbar();
    void show_bottom();
    void attempt(const std::function<void()>& action);

    // editor_commands.cpp
    void open(const Source& source);
    /// Asks first, if there is unsaved work.
    void leave(const std::function<void()>& then);
    void save(bool asks_for_name, const std::function<void()>& then);
    /// Asks first, if any of them is there.
    void replace(std::vector<std::filesystem::path> files, const std::function<void()>& write);
    void import_model(const std::filesystem::path& path);
    void save_palette(const std::filesystem::path& path);
    void start_drive(std::optional<glm::vec2> from);
    void escape();
    glm::vec2 cursor() const { return pointer_->spot().value_or(bench_->viewpoint.focus); }

    const Preferences& preferences_;
    std::filesystem::path drafts_;
    Window& window_;
    Gui gui_;
    std::unique_ptr<Workbench> bench_;
    std::unique_ptr<Pointer> pointer_;
    std::unique_ptr<TimelinePanel> timeline_;
    std::unique_ptr<TestDrive> drive_;
    CityPicture picture_;
    Drawings drawings_;
    Dialogs dialogs_;

    std::optional<Outlook::Kind> alone_;  // the view that fills the window
    Rect middle_;                         // the part of the screen that the views have
    std::vector<Outlook> outlooks_;
    std::function<void()> asked_for_;  // by a panel, to be done once they are all laid out
    int frames_owed_ = 0;
    bool is_quitting_ = false;
};

}  // namespace malecon
