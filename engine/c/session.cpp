#include "calls.hpp"

using namespace malecon;

struct MaleconSession {
    Session session;
    std::vector<MaleconView> views{};
    std::vector<MaleconCar> cars{};
    std::vector<MaleconCar> people{};
    std::vector<MaleconCar> props{};
    std::vector<MaleconCar> near_player{};
    mutable Texts warnings{};
};

namespace {

Input input_from(const MaleconControls& theirs) {
    const Lamps lamps = lamps_from_c(theirs.lamps);
    return {{.throttle = theirs.throttle,
             .brake = theirs.brake,
             .steering = theirs.steering,
             .handbrake = theirs.handbrake != 0,
             .has_wheel = theirs.has_wheel != 0,
             .has_pedals = theirs.has_pedals != 0,
             .shift = theirs.shift,
             .indicates_left = lamps.left,
             .indicates_right = lamps.right},
            theirs.look,
            theirs.presses_button != 0};
}

}  // namespace

MaleconStatus malecon_session_open(const MaleconCity* city, const MaleconOptions* options,
                                   MaleconSession** session) {
    return guarded({{"city", city}, {"options", options}, {"session", session}}, [&] {
        *session = new MaleconSession{Session(city->stage, from_c(options, city->stage))};
    });
}

MaleconStatus malecon_session_tick(MaleconSession* session, const MaleconControls* controls) {
    return guarded({{"session", session}}, [&] {
        session->session.tick(controls != nullptr ? input_from(taken("controls", controls))
                                                  : Input());
    });
}

MaleconStatus malecon_session_frame(MaleconSession* session, MaleconFrame* frame) {
    return guarded({{"session", session}, {"frame", frame}}, [&] {
        auto& [drive, views, cars, people, props, near_player, warnings] = *session;
        const Frame& ours = drive.frame();
        views.clear();
        for (const auto& [eye, forward, up, fov_y, aspect, range] : ours.views)
            views.push_back({{eye.x, eye.y, eye.z},
                             {forward.x, forward.y, forward.z},
                             {up.x, up.y, up.z},
                             fov_y,
                             aspect,
                             range});
        for_c(ours.cars, cars);
        for_c(ours.people, people);
        for_c(ours.props, props);
        for_c(ours.near_player, near_player);
        give("frame", frame,
             {0, ours.tick, drive.is_over() ? 1 : 0, for_c(drive.driver().car),
              drive.driver().impact, views.data(), views.size(), cars.data(), cars.size(),
              people.data(), people.size(), props.data(), props.size(), numbers_of(ours.objects),
              ours.objects.size(), near_player.data(), near_player.size()});
    });
}

MaleconStatus malecon_session_summary(const MaleconSession* session, MaleconSummary* summary) {
    return guarded({{"session", session}, {"summary", summary}}, [&] {
        if (!session->session.is_measuring())
            throw InputError("measures is 0, so there is no summary. Set it in the options.");
        const Summary& ours = session->session.summary();
        const auto count = [&](DriverEvent event) {
            return static_cast<std::uint32_t>(ours.count(event));
        };
        give("summary", summary,
             {0, to_seconds(ours.ticks), static_cast<float>(ours.metres), ours.top_speed,
              ours.least_headway.value_or(NAN), ours.least_time_to_collision.value_or(NAN),
              ours.lane_deviation().value_or(NAN), count(DriverEvent::collision),
              count(DriverEvent::red_light), count(DriverEvent::hazard_seen),
              ours.hazards.empty() ? NAN : ours.hazards.back().reaction_time().value_or(NAN)});
    });
}

const char* malecon_session_warning(const MaleconSession* session, size_t index) {
    const char* warning = nullptr;
    guarded({{"session", session}},
            [&] { warning = session->warnings.at(session->session.warnings(), index); });
    return warning;
}

MaleconStatus malecon_session_set_bodies(MaleconSession* session, const MaleconBody* bodies,
                                         size_t count) {
    return guarded({{"session", session}},
                   [&] { session->session.set_bodies(from_c(bodies, count)); });
}

MaleconStatus malecon_session_light(const MaleconSession* session, uint32_t turn, int* light) {
    return guarded({{"session", session}, {"light", light}},
                   [&] { *light = static_cast<int>(session->session.light_of(LaneId{turn})); });
}

MaleconStatus malecon_session_hold_light(MaleconSession* session, uint32_t turn, int light) {
    return guarded({{"session", session}},
                   [&] { session->session.hold_light(LaneId{turn}, light_from_c(light)); });
}

MaleconStatus malecon_session_reset(MaleconSession* session, uint64_t seed) {
    return guarded({{"session", session}}, [&] { session->session.reset(seed); });
}

MaleconStatus malecon_session_snapshot(const MaleconSession* session, MaleconSnapshot** snapshot) {
    return guarded({{"session", session}, {"snapshot", snapshot}},
                   [&] { *snapshot = new MaleconSnapshot{session->session.snapshot()}; });
}

MaleconStatus malecon_session_restore(MaleconSession* session, const MaleconSnapshot* snapshot) {
    return guarded({{"session", session}, {"snapshot", snapshot}},
                   [&] { session->session.restore(past_in<Session>(*snapshot)); });
}

MaleconStatus malecon_session_save(const MaleconSession* session, const char* path) {
    return guarded({{"session", session}, {"path", path}}, [&] { session->session.save(path); });
}

MaleconStatus malecon_session_finish(MaleconSession* session) {
    return guarded({{"session", session}}, [&] { session->session.finish(); });
}

void malecon_session_free(MaleconSession* session) {
    if (session != nullptr) malecon_session_finish(session);
    delete session;
}
