#include "lab.hpp"

#include <fmt/format.h>

#include "desktop/panels/scenario_panel.hpp"
#include "desktop/panels/theme.hpp"
#include "pages.hpp"
#include "text/findings.hpp"

namespace malecon {
namespace {

/// From the row of digits or the keypad, by place; 0 for any other key.
int digit_of(SDL_Scancode key) {
    for (const SDL_Scancode one : {SDL_SCANCODE_1, SDL_SCANCODE_KP_1})
        if (key >= one && key < one + 9) return 1 + static_cast<int>(key) - static_cast<int>(one);
    return 0;
}

}  // namespace

Lab::Lab(Setup setup, const Preferences& preferences, Window& window)
    : setup_(std::move(setup)),
      preferences_(preferences),
      window_(window),
      gui_(window),
      cab_(preferences, true),
      is_full_screen_(preferences.full_screen) {
    speak(preferences.language.value_or(language_of_locale()));
}

void Lab::admit(const std::string& code) {
    participant_.emplace(setup_.study, setup_.results, code);
    take_next_step();
}

void Lab::show_frame() {
    constexpr std::array phases{"code", "loading", "ready", "driving", "question", "done"};
    handle_events();
    const std::optional<Screens>& screens = setup_.overrides.screens;
    window_.set_full_screen(is_full_screen_, screens ? screens->count : 1);
    if (phase_ == Phase::loading) finish_loading();
    phase_ == Phase::driving ? show_drive() : show_page();
    window_.set_title(fmt::format("Malecón - {}/{} {}", step_ ? step_->position : 0,
                                  setup_.study.trials.size(), phases.at(index_of(phase_))));
    window_.show_picture();
}

void Lab::handle_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        gui_.takes(event);
        const std::optional<Action> action = cab_.handle(event);
        if (event.type == SDL_QUIT || action == Action::quit) is_quitting_ = true;
        if (action == Action::toggle_full_screen) is_full_screen_ = !is_full_screen_;
        if (action == Action::return_to_road && drive_) drive_->session().return_to_road();
        if (event.type != SDL_KEYDOWN) continue;
        const SDL_Scancode key = event.key.keysym.scancode;
        if (key == SDL_SCANCODE_KP_ENTER && phase_ != Phase::driving) wants_to_go_on_ = true;
        if (phase_ == Phase::question && digit_of(key) > 0 &&
            digit_of(key) <= step_->question->scale)
            rating_ = digit_of(key);
    }
}

void Lab::take_next_step() {
    drive_.reset();
    step_ = participant_->next();
    rating_ = 0;
    phase_ = Phase::done;
    if (step_) phase_ = step_->question != nullptr ? Phase::question : Phase::loading;
    if (phase_ == Phase::loading) loader_.emplace(step_->trial->source);
}

/// A drive that is kept nowhere gets the meshes and the shaders ready.
void Lab::finish_loading() {
    std::optional<Stage> stage = loader_->take();
    if (!stage) return;
    loader_.reset();
    renderer_.reset();
    stage_ = std::move(stage);
    print_warnings(stage_->warnings());
    cab_.make_ready(*stage_);
    const PictureOptions& picture = setup_.picture;
    renderer_.emplace(
        stage_->city(),
        picture.quality.value_or(preferences_.quality.value_or(quality_for_this_machine())),
        picture.models, picture.horizon);
    SessionOptions unkept = options();
    unkept.files = {};
    Drive rehearsal(*stage_, std::move(unkept));
    rehearsal.warm_up();
    renderer_->rehearse(rehearsal.picture(1), target());
    phase_ = Phase::ready;
}

void Lab::go_on() {
    switch (phase_) {
        case Phase::code:
            try {
                complaint_.clear();
                admit(code_.data());
            } catch (const InputError& error) {
                complaint_ = error.what();
            }
            return;
        case Phase::ready:
            drive_.emplace(*stage_, options());
            drive_->warm_up();
            frame_began_ = {};
            phase_ = Phase::driving;
            return;
        case Phase::question:
            if (rating_ == 0) return;
            Participant::answer(*step_, rating_);
            return take_next_step();
        case Phase::done:
            code_ = {};
            phase_ = Phase::code;
            return;
        case Phase::loading:
        case Phase::driving: return;
    }
}

SessionOptions Lab::options() const {
    Overrides overrides = setup_.overrides;
    overrides.aspect = static_cast<float>(window_.size().x) / static_cast<float>(window_.size().y);
    return participant_->options_for(*step_, *stage_, overrides);
}

Target Lab::target() const {
    return {0, window_.size(), setup_.picture.scale.value_or(governor_.scale())};
}

void Lab::show_drive() {
    Session& session = drive_->session();
    session.change(options().seat);
    const float share = drive_->pass_time(std::exchange(frame_began_, {}).seconds(),
                                          [this] { cab_.tick(*drive_); });
    gui_.hurry();
    Target onto = target();
    onto.covered = gui_.interact([&] { show_drivers_view(*drive_); });
    const Picture picture = drive_->picture(share);
    renderer_->draw(picture, {.size = onto.size}, nullptr, onto);
    renderer_->prepare_around(picture.views.front());
    gui_.draw();
    if (!setup_.picture.scale) {
        glFinish();
        governor_.record(frame_began_.seconds(), window_.period());
    }
    if (!drive_->has_ended()) return;
    session.finish();
    take_next_step();
}

void Lab::show_page() {
    const Study& study = setup_.study;
    cab_.rest();
    gui_.hurry();
    gui_.interact([&] {
        if (phase_ == Phase::code) show_code_page(study, code_, complaint_);
        if (phase_ == Phase::loading || phase_ == Phase::ready)
            show_trial_page(study, participant_->code(), *step_, phase_ == Phase::ready);
        if (phase_ == Phase::question) show_question_page(*step_->question, rating_);
        if (phase_ == Phase::done) show_last_page();
    });
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    resume_drawing({.size = window_.size()});
    glClearColor(0.16f, 0.2f, 0.25f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    gui_.draw();
    // After the layout, which takes in the last letters of a code.
    if (std::exchange(wants_to_go_on_, false) || cab_.take_press()) go_on();
}

}  // namespace malecon
