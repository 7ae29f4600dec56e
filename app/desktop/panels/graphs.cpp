#include "graphs.hpp"

#include <fmt/format.h>

#include "text/report.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

void show_graph(const History& history, History::Figure figure, const char* label,
                std::uint32_t colour) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const glm::vec2 size(ImGui::GetContentRegionAvail().x, 2.1f * em());
    const float caption_height = 0.9f * em();
    ImGui::Dummy(im(size));
    explain(
        {"The last 30 s. An upright line marks a change of algorithm, and the figures are the "
         "means on its two sides, as chapter 3 compares them.",
         "Los últimos 30 s. Una línea vertical marca un cambio de algoritmo, y las cifras son las "
         "medias a cada lado, como las compara el capítulo 3."});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), im(corner + size), ink(colours::faint, 24), 4);

    const auto& samples = history.samples();
    const auto value_at = [&](std::size_t i) {
        return static_cast<float>(samples[i].figures[index_of(figure)]);
    };
    float highest = std::numeric_limits<float>::min();
    for (std::size_t i = 0; i < samples.size(); ++i) highest = std::max(highest, value_at(i));

    std::vector<ImVec2> line;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const float x =
            corner.x + size.x * (1 - static_cast<float>(samples.size() - i) / History::capacity);
        line.emplace_back(
            x, corner.y + size.y - 2 - value_at(i) / highest * (size.y - caption_height - 3));
        if (i > 0 && samples[i].algorithm != samples[i - 1].algorithm)
            list.AddLine({x, corner.y + caption_height}, {x, corner.y + size.y},
                         ink(colours::text, 170));
    }
    list.AddPolyline(line.data(), static_cast<int>(line.size()), ink(colour), ImDrawFlags_None,
                     1.5f);

    const auto [before, now] = history.compare(figure);
    const std::string figures =
        (before ? fmt::format(fmt::runtime(say("was {}, now ", "era {}, es ")), rounded(*before))
                : "") +
        (now ? rounded(*now) : "");
    ImGui::PushFont(font(Font::small));
    list.AddText(im(corner + glm::vec2(6, 2)), ink(colour), label);
    list.AddText(im(corner + glm::vec2(size.x - 6 - ImGui::CalcTextSize(figures.c_str()).x, 2)),
                 ink(colours::text), figures.c_str());
    ImGui::PopFont();
}

}  // namespace

void show_graphs(const History& history, bool& of_people) {
    using Figure = History::Figure;
    show_graph(history, Figure::fps, say("Frames a second", "Cuadros por segundo"),
               colours::accent);
    show_graph(history, Figure::tick_ms, say("Tick (ms)", "Paso (ms)"), colours::sight);
    if (ImGui::RadioButton(say("Cars", "Autos"), !of_people)) of_people = false;
    ImGui::SameLine();
    if (ImGui::RadioButton(say("People", "Personas"), of_people)) of_people = true;
    show_graph(history, of_people ? Figure::people_awake : Figure::awake,
               say("Awake (LV)", "Despiertos (LV)"), colours::awake);
    show_graph(history, of_people ? Figure::people_asleep : Figure::asleep,
               say("Asleep (LNV)", "Dormidos (LNV)"), colours::asleep);
    show_graph(history, of_people ? Figure::people_drawn : Figure::drawn, say("Drawn", "Dibujados"),
               colours::drawn);
}

}  // namespace malecon
