#include "page.hpp"

#include <fmt/format.h>

#include <set>

#include "tables.hpp"
#include "text/figures.hpp"
#include "text/markup.hpp"
#include "text/measure_lines.hpp"

namespace malecon {
namespace {

constexpr const char* page_style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2733; background: #faf8f3; max-width: 62em;
       margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: 0 } h2 { margin-top: 1.8em; border-bottom: 2px solid #1fa8a0 }
p, th, figcaption, summary span { color: #5b6877 }
table { border-collapse: collapse; margin: .6em 0; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .2em 1.2em .2em 0; border-bottom: 1px solid #e3dfd5; font-weight: 400 }
.row { display: flex; flex-wrap: wrap; gap: 1em 2em; align-items: flex-start }
figure { margin: 0 } figcaption { font-weight: 600 }
svg { display: block; max-width: 100%; height: auto; font-size: 12px }
details { background: #fff; border: 1px solid #e3dfd5; border-radius: 8px; padding: .5em 1em; margin: .4em 0 }
summary { cursor: pointer }
)";

std::string svg_of(const Plot& figure) {
    std::string svg = fmt::format(R"(<svg width="{0}" height="{1}" viewBox="0 0 {0} {1}">)",
                                  figure.size.x, figure.size.y);
    for (const auto& [points, rgb, width, opacity] : figure.strokes) {
        svg += fmt::format(
            R"(<polyline fill="none" stroke="#{:06x}" stroke-width="{:.1f}" opacity="{}" points=")",
            rgb, width, opacity);
        for (const glm::vec2 point : points) svg += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
        svg += "\"/>";
    }
    for (const auto& [place, rgb, title, radius] : figure.dots)
        svg += fmt::format(
            R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="#{:06x}"><title>{}</title></circle>)",
            place.x, place.y, radius, rgb, escaped(title));
    for (const auto& [place, anchor, text] : figure.labels)
        svg += fmt::format(
            R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="#3d4957">{}</text>)", place.x,
            place.y + 4, std::array{"start", "middle", "end"}.at(std::lround(2 * anchor)),
            escaped(text));
    return svg + "</svg>\n";
}

std::string row_of(const std::vector<std::string>& cells, const char* tag = "td") {
    std::string row = "<tr>";
    for (const std::string& cell : cells) row += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
    return row + "</tr>\n";
}

/// Those that apply.
std::string list_of(const Report& measures) {
    std::string table = "<table>";
    for (const Report::Line& line : measures.lines())
        if (!std::holds_alternative<std::nullptr_t>(line.value))
            table += row_of({line.label, line.text()});
    return table + "</table>";
}

std::string condition_of(const DriveResults& drive) {
    std::string name = label_of(drive, "trial");
    if (!name.empty()) return name;
    name = drive.title.value_or(Text{"Free drive", {}}).plain;
    for (const auto& [parameter, level] : drive.levels)
        name += fmt::format(", {} {}", parameter, level);
    return name;
}

std::string driver_of(const DriveResults& drive) {
    const std::string code = label_of(drive, "participant");
    return code.empty() ? drive.file.stem().string() : code;
}

/// The mean and the standard deviation of a sample.
std::array<std::string, 2> spread_of(const Group& group) {
    const auto count = static_cast<double>(group.values.size());
    double mean = 0;
    double squares = 0;
    for (const auto& [whose, value] : group.values) mean += value / count;
    for (const auto& [whose, value] : group.values) squares += (value - mean) * (value - mean);
    return {count > 0 ? fmt::format("{:.3f}", mean) : "-",
            count > 1 ? fmt::format("{:.3f}", std::sqrt(squares / (count - 1))) : "-"};
}

/// By title, and then by condition.
using Plots = std::map<std::string, std::map<std::string, Group>>;

std::string html_of(const Plots& plots) {
    std::string html = R"(<div class="row">)";
    for (const auto& [title, by_condition] : plots) {
        std::vector<Group> groups;
        for (const auto& [name, group] : by_condition) {
            const auto [mean, deviation] = spread_of(group);
            groups.push_back({fmt::format("{}: mean {}, SD {}, n {}", name, mean, deviation,
                                          group.values.size()),
                              group.values});
        }
        html += fmt::format("<figure><figcaption>{}</figcaption>{}</figure>", escaped(title),
                            svg_of(dot_figure(groups, 440)));
    }
    return html + "</div>\n";
}

std::string section_on_conditions(std::span<const DriveResults> drives) {
    Plots reactions;
    Plots driving;
    std::map<std::pair<std::string, std::string>, std::map<Response, int>> responses;
    for (const DriveResults& drive : drives) {
        if (!drive.is_complete || is_practice(drive)) continue;
        const auto plot = [&](Plots& plots, const std::string& title, std::optional<double> value) {
            if (value)
                plots[title][condition_of(drive)].values.emplace_back(driver_of(drive), *value);
        };
        for (const Reaction& one : drive.assessment.reactions) {
            ++responses[{condition_of(drive), one.name}][one.response];
            plot(reactions, one.name + ": first sight to braking (s)", one.brake);
            plot(reactions, one.name + ": first sight to letting go (s)", one.release);
            plot(reactions, one.name + ": first sight to steering (s)", one.steering);
            plot(reactions, one.name + ": first sight to the button (s)", one.button);
            plot(reactions, one.name + ": request to take-over (s)", one.take_over);
            plot(reactions, one.name + ": time to arrival at first sight (s)",
                 one.first_sight.arrival);
        }
        plot(driving, "Collisions",
             static_cast<double>(drive.summary.count(DriverEvent::collision)));
        plot(driving, "Top speed (km/h)", drive.summary.top_speed / kilometres_per_hour);
        plot(driving, "SDLP (m)", drive.assessment.sdlp);
        plot(driving, "Steering reversals a minute", drive.assessment.reversal_rate);
        plot(driving, "DRT response time (s)", drive.assessment.detections.mean_time);
        for (const auto& [question, rating] : drive.answers)
            plot(driving, "Rating: " + question, rating);
    }
    std::string html;
    if (!responses.empty()) {
        html = "<h2>Hazards</h2><table>" + row_of({"Condition", "Hazard", "First responses"}, "th");
        for (const auto& [where, counts] : responses) {
            std::vector<std::string> told;
            for (const auto& [response, count] : counts)
                told.push_back(fmt::format("{} {}", count, term_for(response).words.english));
            html += row_of({where.first, where.second, fmt::to_string(fmt::join(told, ", "))});
        }
        html += "</table>" + html_of(reactions);
    }
    return driving.empty() ? html : html + "<h2>Driving</h2>" + html_of(driving);
}

std::string section_on(const DriveResults& drive, bool is_open) {
    std::vector<std::string> notes;
    if (!drive.is_complete) notes.emplace_back("stopped before its end");
    if (drive.is_simulated) notes.emplace_back("simulated driver");
    std::string hazards;
    for (const Reaction& reaction : drive.assessment.reactions) {
        notes.push_back(reaction.name + ": " + account_of(reaction));
        hazards += list_of(measures_of(reaction));
    }
    return fmt::format(
        R"(<details{}><summary>{} · {} <span>{}</span></summary><p>{}</p><div class="row">{}<div>{}{}</div></div><div class="row">{}{}</div></details>)",
        is_open ? " open" : "", escaped(driver_of(drive)), escaped(condition_of(drive)),
        escaped(fmt::to_string(fmt::join(notes, "; "))), escaped(drive.file.filename().string()),
        svg_of(route_figure(drive, {300, 260})), svg_of(speed_figure(drive, {540, 240})),
        svg_of(key_figure(400)), list_of(measures_of(drive)), hazards);
}

}  // namespace

std::string page_of(std::span<const DriveResults> drives) {
    std::set<std::string> drivers;
    for (const DriveResults& drive : drives) drivers.insert(driver_of(drive));
    const auto left_out = std::ranges::count_if(
        drives, [](const DriveResults& drive) { return !drive.is_complete || is_practice(drive); });
    std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Malecón report</title><style>{}</style>
<h1>Malecón report</h1>
<p>Drives: {}. Drivers: {}. Left out of the plots, as practice or as stopped before the end: {}.
Each dot is a drive, and each amber bar a mean. The figures are in results.csv and hazards.csv.</p>
{}<h2>Each drive</h2>
)",
                                   page_style, drives.size(), drivers.size(), left_out,
                                   section_on_conditions(drives));
    for (const DriveResults& drive : drives)
        html += section_on(drive, &drive == drives.data()) + '\n';
    return html + "</html>\n";
}

}  // namespace malecon
