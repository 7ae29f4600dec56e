// Plays a scenario with the autopilot at the wheel, and prints its summary.
#include <malecon/session/session.hpp>

#include <cstdio>

int main(int argc, char** argv) try {
    const malecon::Stage stage(argc > 1 ? argv[1] : "assets/scenarios/braking-leader.toml");
    malecon::SessionOptions options = stage.options();
    options.autopilot = true;
    if (!stage.title()) throw malecon::InputError("Give the path of a scenario.");

    malecon::Session session(stage, options);
    while (!session.is_over()) session.tick();  // or tick({{.throttle = 0.5f}}), to drive it

    const malecon::Summary& summary = session.summary();
    std::printf("%s\n%.0f m in %.1f s, with %zu collisions\n", stage.title()->plain.c_str(),
                summary.metres, malecon::to_seconds(summary.ticks),
                summary.count(malecon::DriverEvent::collision));
    for (const malecon::HazardSeen& hazard : summary.hazards) {
        std::printf("Hazard %s: seen at %.2f s", hazard.name.c_str(),
                    malecon::to_seconds(hazard.seen));
        if (hazard.braked) std::printf(", braked after %.2f s", *hazard.reaction_time());
        std::printf("\n");
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
