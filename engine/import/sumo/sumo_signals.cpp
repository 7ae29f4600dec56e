#include "sumo_signals.hpp"

#include <algorithm>

#include "import/osm/osm_values.hpp"

namespace malecon {
namespace {

struct LinkPhase {
    char state;
    double seconds;

    /// Green with or without priority, green after a stop, or switched off.
    bool lets_pass() const {
        return std::string_view("GgsOo").find(state) != std::string_view::npos;
    }
};

/// The phases that repeat. Each is followed by the first of its `next`, or else by the one after
/// it.
std::vector<pugi::xml_node> cycle_of(const SumoFile& file, pugi::xml_node program) {
    const std::vector<pugi::xml_node> phases(program.children("phase").begin(),
                                             program.children("phase").end());
    if (phases.empty()) file.refuse(program, "it has no phases");
    std::vector<pugi::xml_node> run;
    std::vector<bool> has_run(phases.size());
    std::size_t at = 0;
    while (!has_run[at]) {
        has_run[at] = true;
        run.push_back(phases[at]);
        const std::string_view next = parts_of(phases[at].attribute("next").value(), ' ').front();
        const float index = next.empty() || next == "-1"
                                ? static_cast<float>((at + 1) % phases.size())
                                : parse_number(next).value_or(-1);
        if (index < 0 || index >= static_cast<float>(phases.size()))
            file.refuse(program, "a phase's next is not a phase");
        at = static_cast<std::size_t>(index);
    }
    return {std::ranges::find(run, phases[at]), run.end()};
}

}  // namespace

/// A light has one green in its cycle: the link's longest.
bool set_signal(Connection& connection, const SumoFile& file, pugi::xml_node program,
                std::size_t link, Warnings& warnings) {
    constexpr double longest_cycle = 1000;  // seconds
    std::vector<LinkPhase> phases;
    double cycle = 0;
    for (const pugi::xml_node phase : cycle_of(file, program)) {
        const std::string_view state = phase.attribute("state").value();
        if (link >= state.size())
            file.refuse(program, "a phase has fewer states than there are links");
        phases.push_back({state[link], std::max(file.number(phase, "duration"), 0.0)});
        cycle += phases.back().seconds;
    }
    std::erase_if(phases, [](const LinkPhase& phase) { return phase.seconds == 0; });
    if (std::ranges::none_of(phases, &LinkPhase::lets_pass)) return false;

    const auto is_green = [&](std::size_t i) { return phases[i % phases.size()].lets_pass(); };
    double start = 0;
    double green = 0;
    int greens = 0;
    double time = 0;
    for (std::size_t i = 0; i < phases.size(); time += phases[i++].seconds) {
        if (!is_green(i) || is_green(i + phases.size() - 1)) continue;
        double length = 0;
        for (std::size_t next = i; is_green(next); ++next)
            length += phases[next % phases.size()].seconds;
        ++greens;
        if (length > green) start = time;
        green = std::max(green, length);
    }
    if (greens > 1)
        warnings.count("Signal links with several greens in a cycle, given the longest");
    if (greens == 0) return true;  // it is always green
    if (cycle > longest_cycle) {
        warnings.count("Signal links with a cycle of over 1,000 s, left without a light");
        return true;
    }

    const bool yields = std::ranges::any_of(
        phases, [](const LinkPhase& phase) { return phase.lets_pass() && phase.state != 'G'; });
    const auto ticks = [](double seconds) {
        return static_cast<std::uint16_t>(std::lround(seconds * ticks_per_second));
    };
    const double late = std::fmod(start + file.number(program, "offset", 0), cycle);
    connection.rank = yields ? Rank::major_across : Rank::major;
    connection.signal = {ticks(cycle), ticks(late > 0 ? cycle - late : -late),
                         ticks(std::max(green, 1.0))};
    return true;
}

}  // namespace malecon
