#include "pages.hpp"

#include <fmt/format.h>

#include "desktop/panels/theme.hpp"

namespace malecon {
namespace {

constexpr float page_width = 30;  // in ems

void begin_page(const char* name, const std::string& heading) {
    begin_panel(name, {0.5f, 0.45f});
    ImGui::Dummy({page_width * em(), 0});
    show_any_text(heading, ink(colours::accent), page_width * em(), 1.6f);
    ImGui::Dummy({0, em() / 2});
}

void end_page(const std::string& hint) {
    ImGui::Dummy({0, em() / 2});
    show_any_text(hint, ink(colours::faint), page_width * em());
    ImGui::End();
}

}  // namespace

void show_code_page(const Study& study, std::span<char> code, const std::string& complaint) {
#if IMGUI_VERSION_NUM >= 18700  // which would hand in a quick typist's last letters after Enter
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
    ImGui::SetNextWindowFocus();
    begin_page("Code", say(study.title));
    ImGui::TextUnformatted(say("Participant's code", "Código del participante"));
    if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(page_width * em());
    ImGui::InputText("##code", code.data(), code.size());
    if (!complaint.empty()) show_any_text(complaint, ink(colours::expiring), page_width * em());
    end_page(say("Press Enter. A code that has been used goes on from where it stopped.",
                 "Pulse Intro. Un código ya usado sigue donde se quedó."));
}

void show_trial_page(const Study& study, const std::string& code, const Participant::Step& step,
                     bool is_ready) {
    begin_page("Trial", step.position == 0
                            ? say("Practice", "Práctica")
                            : fmt::format(fmt::runtime(say("Drive {} of {}", "Recorrido {} de {}")),
                                          step.position, study.trials.size()));
    if (const std::string& text = say(step.trial->instructions); !text.empty())
        show_any_text(text, ink(colours::text), page_width * em(), 1.2f);
    end_page(fmt::format("{}  ·  {}",
                         is_ready ? say("Press Enter to begin", "Pulse Intro para empezar")
                                  : say("One moment…", "Un momento…"),
                         code));
}

void show_question_page(const Question& question, int& rating) {
    begin_page("Question", say(question.text));
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = (page_width * em() + gap) / static_cast<float>(question.scale) - gap;
    for (int one = 1; one <= question.scale; ++one) {
        if (one > 1) ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_Button,
                              one == rating ? ink(colours::accent, 190) : ink(colours::faint, 50));
        if (ImGui::Button(fmt::to_string(one).c_str(), {width, 2.6f * em()})) rating = one;
        ImGui::PopStyleColor();
    }
    if (!say(question.low).empty() || !say(question.high).empty())
        show_any_text(
            fmt::format("1: {}     {}: {}", say(question.low), question.scale, say(question.high)),
            ink(colours::text), page_width * em());
    end_page(say("Press a number, and then Enter.", "Pulse un número y luego Intro."));
}

void show_last_page() {
    begin_page("Thanks", say("That is all. Thank you!", "Eso es todo. ¡Gracias!"));
    end_page(say("Enter for the next participant, or Escape to close.",
                 "Intro para el siguiente participante, o Escape para cerrar."));
}

}  // namespace malecon
