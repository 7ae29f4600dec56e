#include "xray_panel.hpp"

#include <fmt/format.h>

#include "text/names.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

Words explanation_of(Reason reason) {
    switch (reason) {
        case Reason::may_be_seen:
            return {"Awake and drawn: it stands on ground that may be seen.",
                    "Despierto y dibujado: está en suelo que puede verse."};
        case Reason::round_a_corner:
            return {
                "Awake, though hidden: it could be seen from elsewhere in this cell of the PVS.",
                "Despierto, aunque oculto: podría verse desde otro punto de esta celda del PVS."};
        case Reason::tbv_is_off:
            return {"Awake, though hidden: without TBV, every car moves on every tick.",
                    "Despierto, aunque oculto: sin TBV, todos los autos se mueven en cada paso."};
        case Reason::watched:
            return {
                "Awake, though hidden: it is near you, or may lead or cross a car that you see.",
                "Despierto, aunque oculto: está cerca de usted, o puede preceder o cruzar a un "
                "auto que ve."};
        case Reason::recorded:
            return {"Hidden, but near the driver, so the recording holds it.",
                    "Oculto, pero cerca del conductor, así que está en la grabación."};
        case Reason::close_to_sight:
            return {
                "Awake, though hidden: it was just seen, stands in a queue, or will be needed too "
                "soon for a TBV.",
                "Despierto, aunque oculto: acaba de verse, hace cola, o hará falta demasiado "
                "pronto para un TBV."};
        case Reason::out_of_view:
            return {"Asleep: its TBV lies outside the frustum.",
                    "Dormido: su TBV queda fuera del frustum."};
        case Reason::behind_buildings: break;
    }
    return {"Asleep: it is in the frustum, but the PVS says that buildings or hills hide its TBV.",
            "Dormido: está en el frustum, pero según el PVS los edificios o el relieve ocultan su "
            "TBV."};
}

void show_card(const Survey::Car& car, const View& view, Tick now) {
    const auto place = on_screen(view, vec(ImGui::GetIO().DisplaySize), car.pose.position);
    if (!place) return;
    ImGui::SetNextWindowPos(im(*place + ImGui::GetFontSize()));
    ImGui::Begin("Car", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoInputs);
    ImGui::TextColored(ImColor(ink(colours::of(state_of(car.reason)))), say("Car %zu", "Auto %zu"),
                       index_of(car.id));
    ImGui::PushTextWrapPos(19 * ImGui::GetFontSize());
    ImGui::TextUnformatted(say(explanation_of(car.reason)));
    if (!car.volume.empty())
        ImGui::TextDisabled(say("Its TBV is %.0f by %.0f m, and expires in %.2f s.",
                                "Su TBV mide %.0f por %.0f m y expira en %.2f s."),
                            car.volume.size().x, car.volume.size().y,
                            static_cast<float>(car.expiry - now) * tick_seconds);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void use_mouse(Xray& xray) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureMouse) return;
    xray.camera.zoom(io.MouseWheel);
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) xray.camera.turn(vec(io.MouseDelta));
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
        vec(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left)) == glm::vec2()) {
        xray.click(vec(io.MousePos) / vec(io.DisplaySize));
        if (!xray.marked().empty()) ImGui::SetClipboardText(xray.marked().c_str());
    }
}

void show_cameras_and_time(Xray& xray, Drive& drive) {
    const auto mode = [&](Xray::Mode which, Words title, Words help) {
        if (ImGui::RadioButton(say(title), xray.mode == which)) xray.mode = which;
        explain(help);
    };
    mode(Xray::Mode::above, {"From above", "Desde arriba"},
         {"Follows you as you drive. The wheel zooms; click a car to ask about it, or the ground "
          "to copy its place.",
          "Le sigue mientras conduce. La rueda acerca; pulse un auto para consultarlo, o el suelo "
          "para copiar su lugar."});
    ImGui::SameLine();
    mode(Xray::Mode::flying, {"Freeze and fly", "Congelar y volar"},
         {"Freezes the culling camera. The driving keys fly, Q and E go down and up, and dragging "
          "turns.",
          "Congela la cámara de descarte. Las teclas de conducir vuelan, Q y E bajan y suben, y "
          "arrastrar gira."});

    if (ImGui::Button(drive.is_paused() ? say("Resume", "Seguir") : say("Pause", "Pausa")))
        drive.toggle_pause();
    explain(
        {"Stops time; the camera still moves.", "Detiene el tiempo; la cámara sigue moviéndose."});
    ImGui::SameLine();
    if (ImGui::Button(say("Step", "Un paso"))) drive.step();
    explain({"One tick of 1/60 s: the five steps of §2.6.",
             "Un paso de 1/60 s: las cinco etapas de §2.6."});
    ImGui::SameLine();
    ImGui::TextDisabled(say("tick %u", "paso %u"), drive.session().frame().tick);
}

struct Swatch {
    std::optional<std::uint32_t> colour;
    std::string words;

    float width() const {
        return ImGui::CalcTextSize(words.c_str()).x + (colour ? 2.0f : 1.0f) * em();
    }
};

/// Across the middle of the screen, with `rows` others beneath it.
void show_swatches(std::span<const Swatch> swatches, float rows) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    float width = 0;
    for (const Swatch& swatch : swatches) width += swatch.width();
    glm::vec2 at{(screen().x - width) / 2 + em() / 2, screen().y - 2.2f * em() * (rows + 1)};
    list.AddRectFilled(im(at - glm::vec2(em(), em() / 2)), im(at + glm::vec2(width, 1.5f * em())),
                       ink(colours::night, 230), em());
    for (const Swatch& swatch : swatches) {
        if (swatch.colour)
            list.AddCircleFilled(im(at + glm::vec2(0.3f, 0.55f) * em()), 0.35f * em(),
                                 ink(*swatch.colour));
        list.AddText(im(at + glm::vec2(swatch.colour ? em() : 0, 0)), ink(colours::text),
                     swatch.words.c_str());
        at.x += swatch.width();
    }
}

}  // namespace

void show_xray_legend(const Xray& xray) {
    frame_viewport(inset_in(pixels()), ink(colours::sight));

    std::vector<Swatch> general{{colours::building_drawn, say("drawn", "dibujado")}};
    if (xray.layers.shows(Layer::pvs))
        general.push_back({colours::building_kept, say("in the PVS", "en el PVS")});
    general.insert(general.end(),
                   {{colours::building_hidden, say("hidden", "oculto")},
                    {colours::drawn, say("car drawn", "auto dibujado")},
                    {colours::awake, say("awake", "despierto")},
                    {colours::asleep, say("asleep in its TBV", "dormido en su TBV")}});
    if (xray.layers.shows(Layer::relocation))
        general.push_back({colours::relocation, say("relocation", "reubicación")});
    show_swatches(general, 0);

    const std::optional<MethodKey>& key = xray.method_key();
    if (!key) return;
    std::vector<Swatch> method{{{},
                                fmt::format("{}: {} {}", name_in(culling_names, key->method),
                                            key->tested, say("tested", "probados"))}};
    for (const auto& [colour, words, count] : key->entries)
        method.push_back({colour, fmt::format("{} {}", count, say(words))});
    show_swatches(method, 1);
}

void show_xray_panel(Xray& xray, Drive& drive) {
    use_mouse(xray);
    if (const Survey::Car* car = xray.chosen())
        show_card(*car, xray.view(), drive.session().frame().tick);

    begin_panel("X-ray", {1, 0.78f});
    show_cameras_and_time(xray, drive);
    if (!xray.marked().empty())
        ImGui::TextDisabled(say("Copied %s", "Copiado %s"), xray.marked().c_str());
    ImGui::Separator();
    for (std::size_t i = 0; i < layer_notes.size(); ++i) {
        const auto layer = static_cast<Layer>(i);
        ImGui::PushStyleColor(ImGuiCol_CheckMark, ink(layer_notes[i].colour));
        if (bool shown = xray.layers.shows(layer);
            ImGui::Checkbox(say(layer_notes[i].title), &shown))
            xray.layers.show(layer, shown);
        ImGui::PopStyleColor();
        explain(layer_notes[i].help);
    }
    ImGui::End();
}

}  // namespace malecon
