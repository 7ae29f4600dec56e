#include "script_reader.hpp"

namespace malecon {

std::optional<Text> read_text(const Keys& keys, std::string_view key) {
    if (!keys.has(key)) return std::nullopt;
    if (!keys.has_table(key)) return Text{*keys.text(key), {}};
    const Keys both = keys.table(key)->allow_only({"en", "es"});
    const std::optional<std::string> spanish = both.text("es");
    return Text{spanish && !both.has("en") ? *spanish : both.need("en", both.text("en")),
                spanish.value_or("")};
}

std::optional<float> read_speed(const Keys& keys, std::string_view key) {
    const std::optional<float> speed = keys.number(key, 0.0f, 160.0f);
    return speed ? std::optional(*speed * kilometres_per_hour) : std::nullopt;
}

std::vector<Keys> enabled_tables(const Keys& keys, std::string_view key) {
    std::vector<Keys> tables = keys.tables(key);
    std::erase_if(tables, [](const Keys& table) { return table.flag("enabled") == false; });
    return tables;
}

ScriptReader::ScriptReader(const Keys& file, const City& city)
    : file_(file), city_(city), parts_(parts_in(file)) {}

LanePlace ScriptReader::lane_place(const Keys& keys) const {
    return read_lane_place(keys.need("place", keys.table("place")), keys.table("toward"), city_);
}

glm::vec3 ScriptReader::point(const Keys& keys, std::string_view key) const {
    return read_point(keys.need(key, keys.table(key)), city_);
}

std::optional<Trigger> ScriptReader::trigger(const Keys& owner, std::string_view key,
                                             bool of_actor) const {
    constexpr float at_the_place = 10;  // metres
    if (!owner.has(key)) return std::nullopt;
    const Keys keys =
        owner.table(key)->allow_only({"time", "after", "place", "distance", "arrival", "who"});
    Trigger read{.time = keys.number("time", 0.0f, longest_time),
                 .after = keys.number("after", 0.0f, longest_time),
                 .distance = keys.number("distance", 0.0f, widest_city),
                 .arrival = keys.number("arrival", 0.0f, longest_time),
                 .line = keys.line()};
    const bool is_measured = read.distance || read.arrival;
    if (keys.has("place") || (is_measured && !of_actor)) read.place = point(keys, "place");
    if (read.place && !is_measured) read.distance = at_the_place;
    if (const std::optional<std::string> name = keys.text("who")) {
        if (std::ranges::count(parts_, *name, &Part::name) != 1)
            keys.expect("who", "the name of one vehicle, person, cyclist or prop");
        const auto part = std::ranges::find(parts_, *name, &Part::name);
        read.who = id_of_actor(part - parts_.begin(), part->look.is_person());
    }
    return read;
}

Trigger ScriptReader::when(const Keys& owner, bool of_actor) const {
    return trigger(owner, "when", of_actor).value_or(Trigger{.line = owner.line()});
}

}  // namespace malecon
