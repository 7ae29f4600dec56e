#include "timeline.hpp"

#include <fmt/format.h>

#include "desktop/panels/theme.hpp"
#include "words.hpp"

namespace malecon {
namespace {

constexpr float track_start = 9;  // ems

Things items_of(const Value& document, const std::string& list) {
    Things items;
    const Value* tables = find(document, list);
    for (std::size_t i = 0; tables != nullptr && tables->is_array() && i < tables->size(); ++i)
        items.push_back(fmt::format("{}/{}", list, i));
    return items;
}

/// Returns whether it was clicked.
bool show_sighting(const Preview::Sighting& sighting, bool is_as_asked) {
    constexpr float harmless = 4;  // metres
    const auto& [name, time, arrival, miss] = sighting;
    std::string text = fmt::format(
        fmt::runtime(say("{}: in sight at {:.1f} s", "{}: a la vista a los {:.1f} s")), name, time);
    if (arrival)
        text += fmt::format(fmt::runtime(say(", {:.1f} s before the driver gets there",
                                             ", {:.1f} s antes de que llegue el conductor")),
                            *arrival);
    if (miss)
        text += fmt::format(fmt::runtime(say(", and {:.0f} m from there when they do",
                                             ", y a {:.0f} m de allí cuando llega")),
                            *miss);
    show_any_text(text, ink(is_as_asked && miss <= harmless ? colours::drawn : colours::awake),
                  ImGui::GetContentRegionAvail().x);
    return ImGui::IsItemClicked();
}

}  // namespace

void TimelinePanel::keep_up(const Workbench& bench) {
    const bool is_stale = revision_ != bench.revision;
    if (is_stale) worker_.request_stop();
    if (next_.valid() && next_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        std::future<Preview> done = std::move(next_);
        if (!is_stale) preview_ = done.get();
        times_.clear();
        for (const auto& [line, tick] : is_stale ? Firings() : preview_->firings)
            times_[bench.site.path_in_scenario(line)] = to_seconds(tick);
    }
    if (!is_stale) return;
    preview_.reset();
    if (next_.valid() || bench.is_changing() || !bench.site.is_built() || !bench.site.played())
        return;
    revision_ = bench.revision;
    std::packaged_task<Preview(std::stop_token)> task(
        [stage = *bench.site.played()](const std::stop_token& stop) {
            return Preview::of(stage, stop);
        });
    next_ = task.get_future();
    worker_ = std::jthread(std::move(task));
}

void TimelinePanel::rest() {
    time_.reset();
    is_playing_ = false;
    if (!next_.valid()) return;
    worker_.request_stop();
    revision_.reset();
    next_ = {};
}

void TimelinePanel::show(Workbench& bench) {
    keep_up(bench);
    if (!preview_) {
        ImGui::TextDisabled("%s", bench.site.played()
                                      ? say("A simulated driver is trying the scenario...",
                                            "Un conductor simulado prueba el escenario...")
                                      : say("There is no scenario that can be played yet.",
                                            "Aún no hay un escenario que se pueda jugar."));
        return;
    }
    float time = std::fmod(time_.value_or(0) + (is_playing_ ? ImGui::GetIO().DeltaTime : 0),
                           preview_->seconds() + 0.01f);
    if (ImGui::Button(is_playing_ ? say("Pause", "Pausa") : say("Play", "Ver")))
        is_playing_ = !is_playing_;
    ImGui::SameLine();
    ImGui::Checkbox(say("Seat", "Asiento"), &is_from_the_seat_);
    ImGui::SameLine(track_start * em());
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderFloat("##time", &time, 0, preview_->seconds(), "%.1f s") || is_playing_ ||
        is_from_the_seat_ || time_)
        time_ = time;

    const Value& document = bench.project.document();
    ImGui::BeginChild("rows");
    for (const std::string& fault : preview_->faults)
        show_any_text(fault, ink(colours::expiring), ImGui::GetContentRegionAvail().x);
    for (const Preview::Sighting& sighting : preview_->sightings)
        if (show_sighting(sighting, preview_->faults.empty())) time_ = sighting.time;
    show_row(bench, word_for("cue"), items_of(document, "/scenario/cue"));
    for (const std::string& thing : bench.scenario_things()) {
        Things events = items_of(document, thing + "/action");
        if (find(document, thing + "/enter") != nullptr) events.insert(events.begin(), thing);
        if (find(document, thing + "/door") != nullptr) events.push_back(thing + "/door");
        show_row(bench, label_of(document, thing), events);
    }
    ImGui::EndChild();
}

/// Those that never fire are red, at the end.
void TimelinePanel::show_row(Workbench& bench, const std::string& label,
                             const Things& events) const {
    if (events.empty()) return;
    show_any_text(label, ink(colours::faint));
    const float first = track_start * em() - ImGui::GetStyle().WindowPadding.x;
    const float width = ImGui::GetWindowContentRegionMax().x - first - em();
    for (std::size_t i = 0; i < events.size(); ++i) {
        const auto fired = times_.find(events[i]);
        ImGui::SameLine(first + width * (fired != times_.end()
                                             ? fired->second / preview_.value().seconds()
                                             : 1));
        ImGui::PushStyleColor(
            ImGuiCol_Button, ink(fired != times_.end() ? colours::accent : colours::expiring, 170));
        if (ImGui::SmallButton(fmt::format("{}##{}", i + 1, events[i]).c_str()))
            bench.choose({outermost_item_of(events[i])});
        ImGui::PopStyleColor();
        if (ImGui::IsItemHovered())
            ImGui::SetTooltip("%s", toml_of(*find(bench.project.document(), events[i])).c_str());
    }
}

}  // namespace malecon
