#include "studio.hpp"

#include <fmt/format.h>

#include "desktop/panels/hud.hpp"
#include "desktop/panels/scenario_panel.hpp"
#include "desktop/panels/xray_panel.hpp"
#include "session/overrides.hpp"
#include "session/stage_parts.hpp"

namespace malecon {

Studio::Studio(const City& city, const PictureOptions& options, const XrayOptions& xray)
    : options_(options),
      xray_(xray),
      renderer_(city, options.quality.value_or(quality_for_this_machine()), options.models,
                options.horizon),
      canvas_(options.size, {.has_depth = false}) {}

std::size_t Studio::draw(const Drive& drive, float share, bool has_hud) {
    const Session& session = drive.session();
    const glm::ivec2 size = options_.size;
    std::optional<Blueprint> blueprint;
    Xray xray;
    xray.layers = xray_.layers;
    xray.camera = XrayCamera(xray_.hover);
    if (options_.xray) blueprint = xray.look_at(session, size, 0);
    const std::size_t triangles = renderer_.draw(
        drive.picture(share), blueprint ? inset_in(size) : Viewport{.size = size},
        blueprint ? &*blueprint : nullptr, {canvas_.id(), size, options_.scale.value_or(1)});
    gui_.paint(size, [&] {
        show_credit(session.city());
        options_.xray ? show_xray_legend(xray) : show_mirror_frames(session.shown_driver());
        if (!has_hud || options_.xray) return;
        show_hud(drive);
        show_directions(session.directions());
    });
    return triangles;
}

Tick tick_of_recording(const Session& replay, double seconds, std::string_view option) {
    const Recording& recording = *replay.stage().parts().recording;
    if (ticks_in(seconds) > recording.length())
        throw InputError(fmt::format("{} lasts only {:.2f} s. Give {} an earlier time.",
                                     recording.path().string(), to_seconds(recording.length()),
                                     option));
    return ticks_in(seconds);
}

}  // namespace malecon
