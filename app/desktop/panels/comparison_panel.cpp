#include "comparison_panel.hpp"

#include "text/report.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

using Score = Comparison::Score;

using Columns = std::array<std::pair<Words, double Score::*>, 4>;

constexpr Columns algorithm_columns{{{{"Frames a second", "Cuadros por segundo"}, &Score::fps},
                                     {{"Tick (ms)", "Paso (ms)"}, &Score::tick_ms},
                                     {{"Cars awake (LV)", "Autos despiertos (LV)"}, &Score::awake},
                                     {{"In sight", "A la vista"}, &Score::in_sight}}};
constexpr Columns culling_columns{
    {algorithm_columns.front(),
     {{"Culling (ms)", "Descarte (ms)"}, &Score::culling_ms},
     {{"Objects tested", "Objetos probados"}, &Score::objects_tested},
     {{"Objects drawn", "Objetos dibujados"}, &Score::objects_drawn}}};

void show_bar(double value, double longest, std::uint32_t colour) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float length = 2 + 5 * em() * static_cast<float>(longest > 0 ? value / longest : 0);
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + glm::vec2(length, em())),
                                              ink(colour), 3);
    ImGui::GetWindowDrawList()->AddText(im(corner + glm::vec2(length + em() / 3, 0)),
                                        ink(colours::text), rounded(value).c_str());
    ImGui::Dummy({8.6f * em(), em()});
}

}  // namespace

bool show_comparison(const Comparison& comparison) {
    const std::span<const Score> scores = comparison.scores();
    const Columns& score_columns =
        comparison.subject() == Comparison::Of::algorithms ? algorithm_columns : culling_columns;
    begin_panel("Comparison", {0.62f, 0.8f});
    if (ImGui::BeginTable("Scores", 1 + Columns().size())) {
        ImGui::TableNextColumn();
        for (const auto& [title, figure] : score_columns) {
            ImGui::TableNextColumn();
            ImGui::TextDisabled("%s", say(title));
        }
        for (std::size_t i = 0; i < comparison.entrants().size(); ++i) {
            const Comparison::Entrant& entrant = comparison.entrants()[i];
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(entrant.title.c_str());
            for (const auto& [title, figure] : score_columns) {
                ImGui::TableNextColumn();
                if (i < scores.size())
                    show_bar(scores[i].*figure, std::ranges::max(scores, {}, figure).*figure,
                             entrant.colour);
            }
        }
        ImGui::EndTable();
    }
    const bool is_closed =
        ImGui::Button(comparison.is_over() ? say("Close", "Cerrar") : say("Stop", "Detener"));
    if (!comparison.is_over()) {
        ImGui::SameLine();
        ImGui::ProgressBar(comparison.share_done(), {-FLT_MIN, 0}, "");
    }
    ImGui::End();
    return is_closed;
}

}  // namespace malecon
