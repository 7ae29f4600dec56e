#include "measure_lines.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "session/outputs/columns.hpp"

namespace malecon {

Term term_for(Response response) {
    constexpr std::array<Term, index_of(Response::never_seen) + 1> terms{
        {{"brake", {"braked", "frenó"}},
         {"steer", {"steered", "giró"}},
         {"release", {"let go of the accelerator", "soltó el acelerador"}},
         {"button", {"pressed the button", "pulsó el botón"}},
         {"take_over", {"took over", "tomó el control"}},
         {"already_braking", {"already braking", "ya frenaba"}},
         {"no_response", {"no response", "sin respuesta"}},
         {"never_seen", {"never seen", "nunca visto"}}}};
    return terms.at(index_of(response));
}

Term term_for(Obstruction obstruction) {
    constexpr std::array<Term, index_of(Obstruction::furniture) + 1> terms{
        {{"nothing", {"nothing", "nada"}},
         {"out_of_view", {"the edge of the view", "el borde de la vista"}},
         {"haze", {"the haze", "la bruma"}},
         {"own_car", {"the driver's own car", "el propio auto"}},
         {"vehicle", {"a vehicle", "un vehículo"}},
         {"building", {"a building", "un edificio"}},
         {"tree", {"a tree", "un árbol"}},
         {"ground", {"the ground", "el terreno"}},
         {"furniture", {"street furniture", "el mobiliario urbano"}}}};
    return terms.at(index_of(obstruction));
}

Term term_for(DriverEvent event) {
    constexpr std::array<Words, driver_event_count> words{{{"Collision", "Choque"},
                                                           {"Red light", "Luz roja"},
                                                           {"Speeding", "Exceso de velocidad"},
                                                           {"Wrong way", "A contramano"},
                                                           {"Hazard seen", "Peligro visto"},
                                                           {"Braking", "Frenada"},
                                                           {"Button", "Botón"},
                                                           {"Stimulus", "Estímulo"}}};
    return {event_names.at(index_of(event)), words.at(index_of(event))};
}

Report::Value figure(std::optional<double> value) {
    return value ? Report::Value(std::round(*value * 1e4) / 1e4) : Report::Value();
}

Report headlines_of(const DriveResults& results) {
    using Event = DriverEvent;
    const Summary& summary = results.summary;
    Report report;
    report.add("arrived", say("Arrived", "Llegó al destino"),
               results.has_arrived ? Report::Value(*results.has_arrived) : Report::Value());
    report.add("time_s", say("Time (s)", "Tiempo (s)"), figure(to_seconds(summary.ticks)));
    report.add("distance_m", say("Distance (m)", "Distancia (m)"), summary.metres);
    report.add("top_speed_km_h", say("Top speed (km/h)", "Velocidad máxima (km/h)"),
               figure(summary.top_speed / kilometres_per_hour));
    report.add("sdlp_m", say("Weaving, SDLP (m)", "Zigzagueo, SDLP (m)"),
               figure(results.assessment.sdlp));
    report.add("least_time_gap_s", say("Least time gap (s)", "Menor intervalo libre (s)"),
               figure(summary.least_headway));
    report.add("least_time_to_collision_s",
               say("Least time to collision (s)", "Menor tiempo a colisión (s)"),
               figure(summary.least_time_to_collision));
    report.add("collisions", say("Collisions", "Choques"), summary.count(Event::collision));
    report.add("red_lights", say("Red lights run", "Luces rojas pasadas"),
               summary.count(Event::red_light));
    report.add("speeding", say("Spells of speeding", "Excesos de velocidad"),
               summary.count(Event::speeding));
    report.add("wrong_way", say("Spells against the traffic", "Tramos a contramano"),
               summary.count(Event::wrong_way));
    return report;
}

Report measures_of(const DriveResults& results) {
    const Summary& summary = results.summary;
    const Assessment& assessment = results.assessment;
    const auto& [stimuli, hits, mean_time] = assessment.detections;
    Report report = headlines_of(results);
    const auto add = [&](const char* key, Words label, std::optional<double> value) {
        report.add(key, say(label), figure(value));
    };
    add("mean_speed_km_h", {"Mean speed (km/h)", "Velocidad media (km/h)"},
        summary.metres / to_seconds(std::max<Tick>(summary.ticks, 1)) / kilometres_per_hour);
    add("lane_deviation_m", {"Lane deviation, all told (m)", "Desviación total en el carril (m)"},
        summary.lane_deviation());
    add("least_headway_s", {"Least time gap, old name (s)", "Menor intervalo, nombre viejo (s)"},
        summary.least_headway);
    add("least_time_headway_s", {"Least time headway (s)", "Menor intervalo de paso (s)"},
        assessment.least_time_headway);
    add("least_time_to_line_crossing_s",
        {"Least time to line crossing (s)", "Menor tiempo a la línea (s)"},
        assessment.least_time_to_line);
    add("least_post_encroachment_s",
        {"Least post-encroachment (s)", "Menor tiempo tras invasión (s)"},
        assessment.least_encroachment);
    add("steering_reversals_per_min",
        {"Steering reversals a minute", "Inversiones de giro por minuto"},
        assessment.reversal_rate);
    add("hardest_braking_m_s2", {"Hardest braking (m/s2)", "Mayor frenada (m/s2)"},
        assessment.hardest_braking);
    add("hardest_cornering_m_s2", {"Hardest cornering (m/s2)", "Mayor aceleración lateral (m/s2)"},
        assessment.hardest_cornering);
    report.add("button_presses", say("Presses of the button", "Pulsaciones del botón"),
               summary.count(DriverEvent::button));
    report.add("drt_stimuli", say("DRT stimuli", "Estímulos de la DRT"), stimuli);
    add("drt_hit_rate", {"DRT hit rate", "Tasa de aciertos de la DRT"},
        stimuli > 0 ? std::optional(static_cast<double>(hits) / static_cast<double>(stimuli))
                    : std::nullopt);
    add("drt_response_time_s", {"DRT response time (s)", "Tiempo de respuesta, DRT (s)"},
        mean_time);
    return report;
}

Report measures_of(const Reaction& reaction) {
    Report report;
    const auto add = [&](const char* key, Words label, std::optional<double> value) {
        report.add(key, say(label), figure(reaction.seen ? value : std::nullopt));
    };
    // An older recording has no more than when it was seen.
    const HazardSight& sight = reaction.first_sight;
    const auto if_looked_at = [&](float value) {
        return sight.angle > 0 ? std::optional(value) : std::nullopt;
    };
    report.add("name", say("Hazard", "Peligro"), reaction.name);
    report.add("response", say("  response", "  respuesta"), term_for(reaction.response).key);
    add("seen_s", {"  first seen at (s)", "  visto a los (s)"},
        to_seconds(reaction.seen.value_or(0)));
    report.add("hidden_by", say("  hidden by", "  oculto por"), term_for(reaction.hidden_by).key);
    add("arrival_s", {"  time to arrival (s)", "  tiempo hasta llegar (s)"}, sight.arrival);
    add("speed_km_h", {"  at a speed of (km/h)", "  a una velocidad de (km/h)"},
        reaction.speed / kilometres_per_hour);
    add("size_deg", {"  angular size (degrees)", "  tamaño angular (grados)"},
        if_looked_at(glm::degrees(sight.angle)));
    add("first_visible_share", {"  share in sight at first", "  parte visible al principio"},
        if_looked_at(sight.share));
    add("greatest_visible_share", {"  and at most", "  y como mucho"},
        if_looked_at(reaction.greatest_share));
    add("release_s", {"  accelerator let go after (s)", "  acelerador soltado a los (s)"},
        reaction.release);
    add("brake_s", {"  braking after (s)", "  frenada a los (s)"}, reaction.brake);
    add("steering_s", {"  steering after (s)", "  giro a los (s)"}, reaction.steering);
    add("button_s", {"  button after (s)", "  botón a los (s)"}, reaction.button);
    add("take_over_s", {"  take-over after (s)", "  toma del control a los (s)"},
        reaction.take_over);
    add("post_encroachment_s", {"  post-encroachment (s)", "  tiempo tras invasión (s)"},
        reaction.encroachment);
    return report;
}

std::string account_of(const Reaction& reaction) {
    const std::array times{reaction.brake, reaction.steering, reaction.release, reaction.button,
                           reaction.take_over};
    const char* what = say(term_for(reaction.response).words);
    if (index_of(reaction.response) >= times.size()) return what;
    return fmt::format("{} {} {:.2f} s", what, say("after", "a los"),
                       times[index_of(reaction.response)].value_or(0));
}

}  // namespace malecon
