#include "commands.hpp"
#include "opening.hpp"
#include "studio.hpp"
#include "text/findings.hpp"

namespace malecon {
namespace {

void go_to_the_moment(Drive& drive, const Request& request) {
    Session& session = drive.session();
    if (const std::optional<ReplayStatus> replay = session.replay_status()) {
        drive.goal = request.at ? tick_of_recording(session, *request.at, "--at") : replay->length;
        return drive.seek(std::numeric_limits<double>::infinity());
    }
    drive.warm_up();
    while (goes_on(session, request)) drive.tick({});
}

}  // namespace

Report shot(const Request& request) {
    const Stage stage = open_stage(request);
    Studio studio(stage.city(), request.picture, request.xray);
    Drive drive(stage, unattended_options(stage, request));
    warn_of_crowding(drive.session());
    go_to_the_moment(drive, request);
    const std::size_t triangles = studio.draw(drive, 1, false);
    save_png(request.output, request.picture.size);

    const Frame& frame = drive.session().shown_frame();
    Report report = finish_and_report(drive.session());
    report.add("objects_drawn", "Objects in the picture", frame.objects.size());
    report.add("cars_drawn", "Cars in the picture", frame.cars.size());
    report.add("triangles", "Triangles", triangles);
    report.add("render_scale", "Render scale", in_hundredths(request.picture.scale.value_or(1)));
    return report;
}

}  // namespace malecon
