#include "results.hpp"

#include "session/stage_parts.hpp"

namespace malecon {
namespace {

std::vector<Polyline> roads_near(const Timeline& timeline, const RoadPlan& plan) {
    constexpr float margin = 60;  // metres
    Rect driven;
    for (const Timeline::Moment& moment : timeline.moments) driven.add(moment.place);
    if (driven.empty()) return {};
    const glm::vec2 size = driven.max - driven.min;
    const Rect area =
        Rect::around((driven.min + driven.max) / 2.0f, std::max(size.x, size.y) + margin);
    std::vector<Polyline> roads;
    for (const Road& road : plan.roads)
        if (std::ranges::any_of(road.centre, [&](glm::vec2 point) { return area.contains(point); }))
            roads.push_back(road.centre);
    return roads;
}

}  // namespace

DriveResults DriveResults::of(const Session& session) {
    DriveResults results;
    results.title = session.stage().title();
    results.labels = session.options().labels;
    results.levels = session.stage().parts().levels;
    results.is_complete = session.is_over();
    results.is_simulated = session.driver().simulated_pace > 0;
    results.has_arrived = session.directions().has_arrived;
    results.summary = session.summary();
    results.timeline = session.timeline();
    results.assessment = session.assessment();
    results.roads = roads_near(results.timeline, session.city().network.plan());
    return results;
}

DriveResults DriveResults::of(const std::filesystem::path& path, const std::string& old_map) {
    const Recording recording(path);
    const Recording::Header& header = recording.header();
    DriveResults results;
    if (header.old_map) {
        Session replay(Stage({.kind = Source::Kind::recording, .name = path, .map = old_map}));
        replay.seek(recording.length());
        results = of(replay);
    } else {
        const Segment last = recording.segment_with(recording.length());
        results.title = header.title;
        results.labels = header.labels;
        results.levels = header.levels;
        results.is_simulated = last.ticks.back().driver.simulated_pace > 0;
        results.has_arrived = last.ticks.back().directions.has_arrived;
        results.summary = last.summary;
        for (const TickRecord& record : last.ticks)
            if (record.frame.tick > header.warmup)
                results.summary.add(record.frame.tick, record.driver.car.speed, record.measures);
        results.timeline = recording.timeline_until(recording.length());
        results.assessment = assess(results.timeline, header.hazards);
        results.roads = roads_near(results.timeline, recording.plan().roads);
    }
    results.file = path;
    results.answers = answers_after(path);
    results.is_complete = recording.is_whole() && (recording.end().is_complete || !header.title ||
                                                   results.has_arrived.value_or(false));
    return results;
}

}  // namespace malecon
