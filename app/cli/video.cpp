#include "commands.hpp"
#include "opening.hpp"
#include "render/encoder.hpp"
#include "studio.hpp"
#include "text/findings.hpp"
#include "text/progress_bar.hpp"

namespace malecon {

Report video(const Request& request) {
    const int fps = request.window.fps.value_or(30);
    const Stage stage = open_stage(request);
    Drive drive(stage, request.overrides.on(stage));
    const Session& session = drive.session();
    const Tick first =
        std::max<Tick>(tick_of_recording(session, request.from.value_or(0), "--from"), 1);
    const Tick last = request.to ? tick_of_recording(session, *request.to, "--to")
                                 : session.replay_status()->length;
    if (last < first) throw UsageError("--to should be later than --from.");
    print_warnings(notices_of(*session.replay_status()));

    Encoder encoder(request.picture.size, fps);
    Studio studio(stage.city(), request.picture, request.xray);
    drive.goal = first;
    drive.seek(std::numeric_limits<double>::infinity());
    const std::uint64_t frames = 1 + std::uint64_t{last - first} * fps / ticks_per_second;
    ProgressBar progress("Filming");
    for (std::uint64_t frame = 0; frame < frames; ++frame) {
        const double moment = first + static_cast<double>(frame * ticks_per_second) / fps;
        while (session.frame().tick < moment) drive.tick({});
        studio.draw(drive, static_cast<float>(1 + moment - session.frame().tick), true);
        encoder.add(read_pixels(request.picture.size));
        progress(static_cast<float>(frame + 1) / static_cast<float>(frames));
    }
    encoder.save_as(request.output);

    Report report;
    report.add("frames", "Frames", frames);
    report.add("seconds", "Length (s)", static_cast<double>(frames) / fps);
    return report;
}

}  // namespace malecon
