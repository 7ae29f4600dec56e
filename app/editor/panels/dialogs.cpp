#include "dialogs.hpp"

#include "desktop/panels/theme.hpp"
#include "fields.hpp"

namespace malecon {
namespace {

bool is_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); }

}  // namespace

void Dialogs::ask(std::string question, std::vector<Answer> answers) {
    question_ = std::move(question);
    answers_ = std::move(answers);
    take_ = nullptr;
}

void Dialogs::ask_for_file(std::string question, const std::filesystem::path& offered, Taker take) {
    question_ = std::move(question);
    take_ = std::move(take);
    name_ = offered.filename();
    enter(offered.has_parent_path() ? offered.parent_path() : ".");
}

void Dialogs::enter(const std::filesystem::path& folder) {
    std::error_code unheeded;
    folder_ = std::filesystem::weakly_canonical(std::filesystem::absolute(folder), unheeded);
    entries_ = {"../"};
    for (const auto& entry : std::filesystem::directory_iterator(folder_, unheeded))
        if (const std::string name = entry.path().filename(); !name.starts_with('.'))
            entries_.push_back(entry.is_directory(unheeded) ? name + '/' : name);
    std::ranges::sort(entries_, {}, [](const std::string& name) {
        return std::pair(!name.ends_with('/'), name);
    });
}

std::function<void()> Dialogs::show() {
    if (!is_open()) return {};
    if (!ImGui::IsPopupOpen("Question")) ImGui::OpenPopup("Question");
    ImGui::SetNextWindowPos(im(screen() / 2.0f), ImGuiCond_Always, {0.5f, 0.5f});
    if (!ImGui::BeginPopup("Question", ImGuiWindowFlags_NoMove)) return {};
    show_any_text(question_, ink(colours::text), 28 * em());
    std::function<void()> action = take_ ? show_files() : nullptr;
    for (std::size_t i = 0; !take_ && i < answers_.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (ImGui::Button(answers_[i].label.c_str()) || (i == 0 && is_pressed(ImGuiKey_Enter)) ||
            (i + 1 == answers_.size() && is_pressed(ImGuiKey_Escape)))
            action = answers_[i].action;
    }
    if (action) {
        question_.clear();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return action;
}

std::function<void()> Dialogs::show_files() {
    show_any_text(folder_, ink(colours::faint), 28 * em());
    ImGui::BeginChild("Files", {28 * em(), 14 * em()}, true);
    std::string clicked;
    for (const std::string& entry : entries_) {
        ImGui::PushID(&entry);
        if (ImGui::Selectable(entry.c_str(), entry == name_)) clicked = entry;
        ImGui::PopID();
    }
    ImGui::EndChild();
    if (clicked.ends_with('/'))
        enter(folder_ / clicked);
    else if (!clicked.empty())
        name_ = clicked;

    if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(18 * em());
    const bool is_entered = input_text(
        "##name", name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    if ((ImGui::Button(say("OK", "Aceptar")) || is_entered) && !name_.empty()) {
        if (std::error_code unheeded; !std::filesystem::is_directory(folder_ / name_, unheeded))
            return [take = take_, path = folder_ / name_] { take(path); };
        enter(folder_ / std::exchange(name_, {}));
    }
    ImGui::SameLine();
    if (ImGui::Button(say("Cancel", "Cancelar")) || is_pressed(ImGuiKey_Escape)) return [] {};
    return {};
}

}  // namespace malecon
