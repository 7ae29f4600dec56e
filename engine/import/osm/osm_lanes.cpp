#include "osm_lanes.hpp"

#include <algorithm>

#include "osm_access.hpp"
#include "osm_values.hpp"

namespace malecon {
namespace {

constexpr int most_way_lanes = 8;  // each way

std::optional<int> lane_count(std::string_view text, Warnings& warnings) {
    if (text.empty()) return std::nullopt;
    const std::optional<float> number = parse_number(text);
    const bool is_sane = number && *number >= 1 && *number <= 2 * most_way_lanes;
    if (text != "0" && (!is_sane || text != std::to_string(std::lround(*number))))
        warnings.count("Lane counts that are not a plain number, and were guessed");
    return is_sane ? std::optional(static_cast<int>(std::lround(*number))) : std::nullopt;
}

/// "none" and the merges mark no way on.
Arrows arrows_in(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, Arrow>, 8> words{
        {{"reverse", Arrow::reverse},
         {"sharp_left", Arrow::left},
         {"left", Arrow::left},
         {"slight_left", Arrow::slight_left},
         {"through", Arrow::through},
         {"slight_right", Arrow::slight_right},
         {"right", Arrow::right},
         {"sharp_right", Arrow::right}}};
    Arrows arrows;
    for (const std::string_view part : parts_of(text, ';'))
        for (const auto& [word, arrow] : words)
            if (part == word) arrows.add(arrow);
    return arrows;
}

/// The tags of one direction of a way.
class LaneTags {
public:
    LaneTags(const Tags& tags, const Directions& ways, bool is_backward, DrivingSide side,
             Warnings& warnings)
        : tags_(tags),
          direction_(is_backward ? ways.backward : ways.forward),
          is_only_one_(ways.is_one_way && !is_backward),
          is_contraflow_(ways.is_one_way && is_backward),
          keeps_right_(side == DrivingSide::right),
          warnings_(warnings) {}

    std::optional<int> stated_count() const { return lane_count(own("lanes"), warnings_); }
    /// By its list of turns.
    std::optional<int> listed_count() const {
        const auto listed = static_cast<int>(list("turn").size());
        return listed > 0 ? std::optional(listed) : std::nullopt;
    }

    /// Of the lanes that are counted as for buses, or are said to lie along an edge.
    int bus_lanes() const {
        return std::max(counted_bus_lanes(), int{has_busway(true)} + int{has_busway(false)});
    }

    bool has_contraflow_buses() const {
        return bus_lanes() > 0 || tags_["oneway:bus"] == "no" || tags_["oneway:psv"] == "no";
    }

    /// Empty if there is nothing to say.
    std::vector<LaneRule> rules(int lanes) const {
        const LaneUse use = is_contraflow_ ? LaneUse::buses : use_of_way(tags_, direction_);
        std::vector<LaneRule> rules(lanes, {use});
        bool is_listed = false;
        const auto for_each_lane = [&](std::string_view key, auto set) {
            const std::vector<std::string_view> values = list(key, lanes);
            if (std::ssize(values) == lanes)
                for (int i = 0; i < lanes; ++i) set(rules[i], values[i]);
            else if (!values.empty())
                warnings_.count(
                    "Lists by lane, such as turn:lanes, that do not fit the lanes, left out");
        };
        for_each_lane(
            "turn", [](LaneRule& rule, std::string_view value) { rule.arrows = arrows_in(value); });
        for (const std::string_view key : {"access", "vehicle", "motor_vehicle", "motorcar"})
            for_each_lane(key, [](LaneRule& rule, std::string_view value) {
                rule.use = use_by(value).value_or(rule.use);
            });
        for (const std::string_view key : {"psv", "bus"})
            for_each_lane(key, [&](LaneRule& rule, std::string_view value) {
                if (value != "designated" && (value != "yes" || rule.use == LaneUse::any)) return;
                rule.use = LaneUse::buses;
                is_listed = true;
            });
        if (!is_listed) reserve_edges(rules);
        if (std::ranges::count(rules, LaneRule()) == lanes) rules.clear();
        return rules;
    }

private:
    std::string_view own(std::string_view key) const {
        return tags_[std::string(key).append(direction_)];
    }
    /// On a one-way road, the key may leave the direction out.
    std::string_view value(std::string_view key) const {
        return own(key).empty() && is_only_one_ ? tags_[key] : own(key);
    }

    /// From left to right. A list may include cycle lanes, which `lanes` does not count.
    std::vector<std::string_view> list(std::string_view key, int lanes = 0) const {
        const auto split = [&](std::string_view name) {
            const std::string_view text = value(std::string(name).append(":lanes"));
            return text.empty() ? std::vector<std::string_view>() : parts_of(text, '|');
        };
        std::vector<std::string_view> values = split(key);
        for (const auto& [name, word] :
             {std::pair{"cycleway", "lane"}, {"bicycle", "designated"}}) {
            const std::vector<std::string_view> cycles = split(name);
            if (cycles.size() != values.size()) continue;
            for (std::size_t i = cycles.size(); i-- > 0 && std::ssize(values) > lanes;)
                if (cycles[i] == word)
                    values.erase(values.begin() + static_cast<std::ptrdiff_t>(i));
        }
        return values;
    }

    int counted_bus_lanes() const {
        for (const std::string_view key : {"lanes:bus", "lanes:psv"}) {
            if (const std::optional<float> count = parse_number(value(key)))
                return static_cast<int>(std::min<float>(*count, most_way_lanes));
            // A two-way road's count is of both directions.
            if (const std::optional<float> both = parse_number(tags_[key]); both && !is_contraflow_)
                return static_cast<int>(std::min<float>(*both, most_way_lanes) +
                                        (direction_ == ":forward" ? 1.0f : 0.0f)) /
                       2;
        }
        return 0;
    }

    /// Along the drivers' right edge, or their left. The keys name the sides of the way as drawn.
    bool has_busway(bool on_the_right) const {
        const bool is_kerb = on_the_right == keeps_right_;
        if (!is_kerb && !is_only_one_) return false;
        const std::string_view word = is_contraflow_ ? "opposite_lane" : "lane";
        return tags_[on_the_right == (direction_ == ":forward") ? "busway:right" : "busway:left"] ==
                   word ||
               tags_["busway:both"] == word || (is_kerb && tags_["busway"] == word);
    }

    /// Bus lanes that have no place in a list lie along the kerb, unless another edge is named.
    void reserve_edges(std::vector<LaneRule>& rules) const {
        const int counted = counted_bus_lanes();
        if (counted == 0 && bus_lanes() >= std::ssize(rules)) return;  // cars have to share it
        if (keeps_right_) std::ranges::reverse(rules);
        const bool is_offside = has_busway(!keeps_right_);
        if (is_offside) rules.back().use = LaneUse::buses;
        for (int i = 0;
             i < std::min<std::ptrdiff_t>(bus_lanes() - int{is_offside}, std::ssize(rules)); ++i)
            rules[i].use = LaneUse::buses;
        if (keeps_right_) std::ranges::reverse(rules);
    }

    const Tags& tags_;
    std::string_view direction_;
    bool is_only_one_;
    bool is_contraflow_;
    bool keeps_right_;
    Warnings& warnings_;
};

void count_one_way(const LaneTags& forward, const LaneTags& backward, std::optional<int> total,
                   int usual, Road& road) {
    const bool has_room = total != 1;
    road.lanes_backward = has_room && backward.has_contraflow_buses() ? 1 : 0;
    const int untold = forward.listed_count().value_or(std::max(usual, forward.bus_lanes() + 1));
    road.lanes_forward =
        total ? *total - road.lanes_backward : forward.stated_count().value_or(untold);
}

void count_two_way(const LaneTags& forward, const LaneTags& backward, std::optional<int> total,
                   Road& road) {
    const auto count_of = [&](const LaneTags& tags) {
        const std::optional<int> stated = tags.stated_count();
        return stated ? stated : tags.listed_count();
    };
    const std::optional<int> ahead = count_of(forward);
    const std::optional<int> back = count_of(backward);
    if (!total) {
        road.lanes_forward = ahead.value_or(1 + forward.bus_lanes());
        road.lanes_backward = back.value_or(1 + backward.bus_lanes());
        return;
    }
    const int lanes = *total - road.lanes_both_ways;
    const int half = (lanes + (backward.bus_lanes() > forward.bus_lanes() ? 1 : 0)) / 2;
    road.lanes_forward = std::max(ahead.value_or(lanes - back.value_or(half)), 1);
    road.lanes_backward = std::max(back.value_or(lanes - road.lanes_forward), 1);
}

}  // namespace

void read_lanes(const Tags& tags, const Directions& ways, int usual_lanes, DrivingSide side,
                Road& road, Warnings& warnings) {
    const LaneTags forward(tags, ways, false, side, warnings);
    const LaneTags backward(tags, ways, true, side, warnings);
    const std::optional<int> total = lane_count(tags["lanes"], warnings);
    if (ways.is_one_way) {
        count_one_way(forward, backward, total, usual_lanes, road);
    } else if (total == 1 || tags["oneway"] == "alternating") {
        road.is_single_track = true;
    } else {
        road.lanes_both_ways =
            std::min(lane_count(tags["lanes:both_ways"], warnings).value_or(0), 2);
        count_two_way(forward, backward, total, road);
    }
    road.lanes_forward = std::min(road.lanes_forward, most_way_lanes);
    road.lanes_backward = std::min(road.lanes_backward, most_way_lanes);
    road.rules_forward = forward.rules(road.lanes_forward);
    if (road.lanes_backward > 0) road.rules_backward = backward.rules(road.lanes_backward);
    if (!ways.is_one_way &&
        (tags.has("turn:lanes") || tags.has("bus:lanes") || tags.has("psv:lanes")))
        warnings.count("Lists by lane on two-way roads that name no direction, left out");
}

}  // namespace malecon
