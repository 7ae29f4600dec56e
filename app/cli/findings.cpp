#include "findings.hpp"

#include <fmt/core.h>

#include "language.hpp"

namespace malecon {

Report findings_of(const Examiner::Summary& summary, const Director* director) {
    using Event = Examiner::Event;
    Report report;
    const auto add = [&](const std::string& key, Words label, Report::Value value) {
        report.add(fmt::format("summary/{}", key), say(label), std::move(value));
    };
    const auto figure = [](std::optional<float> value) {
        return value ? Report::Value(std::round(*value * 1e4) / 1e4) : Report::Value();
    };
    const auto count = [&](Event event) { return summary.events[index_of(event)]; };

    if (director != nullptr && director->scenario().destination)
        add("arrived", {"Arrived", "Llegó al destino"}, director->has_arrived());
    add("time_s", {"Time (s)", "Tiempo (s)"}, figure(to_seconds(summary.ticks)));
    add("distance_m", {"Distance (m)", "Distancia (m)"}, summary.metres);
    add("top_speed_km_h", {"Top speed (km/h)", "Velocidad máxima (km/h)"},
        figure(summary.top_speed / kilometres_per_hour));
    add("lane_deviation_m", {"Deviation in the lane (m)", "Desviación en el carril (m)"},
        figure(summary.lane_deviation));
    add("least_headway_s", {"Least headway (s)", "Menor intervalo (s)"},
        figure(summary.least_headway));
    add("least_time_to_collision_s", {"Least time to collision (s)", "Menor tiempo a colisión (s)"},
        figure(summary.least_time_to_collision));
    add("collisions", {"Collisions", "Choques"}, count(Event::collision));
    add("red_lights", {"Red lights run", "Luces rojas pasadas"}, count(Event::red_light));
    add("speeding", {"Spells of speeding", "Excesos de velocidad"}, count(Event::speeding));
    add("wrong_way", {"Spells against the traffic", "Tramos a contramano"},
        count(Event::wrong_way));

    if (director != nullptr && summary.hazards.empty())
        add("hazards", {"Hazards seen", "Peligros vistos"}, std::vector<std::string>());
    for (std::size_t i = 0; i < summary.hazards.size(); ++i) {
        const Examiner::Sighting& hazard = summary.hazards[i];
        add(fmt::format("hazards/{}/name", i), {"Hazard", "Peligro"}, hazard.name);
        add(fmt::format("hazards/{}/seen_s", i), {"  first seen at (s)", "  visto a los (s)"},
            figure(to_seconds(hazard.seen)));
        add(fmt::format("hazards/{}/reaction_time_s", i),
            {"  reaction time (s)", "  tiempo de reacción (s)"}, figure(hazard.reaction_time()));
    }
    return report;
}

}  // namespace malecon
