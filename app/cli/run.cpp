#include "commands.hpp"
#include "opening.hpp"
#include "text/findings.hpp"

namespace malecon {

Report run(const Request& request) {
    const Stage stage = open_stage(request);
    Session session(stage, unattended_options(stage, request));
    warn_of_crowding(session);
    while (goes_on(session, request)) session.tick();
    return finish_and_report(session);
}

}  // namespace malecon
