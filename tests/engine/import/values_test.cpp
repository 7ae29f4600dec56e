#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/traffic/random.hpp>

#include <map>

#include "import/osm/id_map.hpp"
#include "import/osm/osm_values.hpp"

namespace malecon {
namespace {

TEST_CASE("a length or a speed reads back however it is spelt") {
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const std::size_t whole = 5 + random.below(95);
        const std::size_t part = random.below(10);
        const double number = static_cast<double>(whole) + static_cast<double>(part) / 10;
        const std::string text = fmt::format("{}{}{}{}{}", random.one_of(std::array{"", " "}),
                                             whole, random.one_of(std::array{".", ","}), part,
                                             random.one_of(std::array{"", " "}));
        CHECK(parse_length(text).value() == doctest::Approx(number));
        CHECK(parse_length(text + "m").value() == doctest::Approx(number));
        CHECK(parse_length(text + "ft").value() == doctest::Approx(number * 0.3048));
        CHECK(parse_length(fmt::format("{}'{}\"", whole, part)).value() ==
              doctest::Approx(static_cast<double>(12 * whole + part) * 0.0254));
        CHECK(parse_speed(text + "mph").value() == doctest::Approx(number * 0.44704));
        CHECK(parse_speed(text + ";200").value() == doctest::Approx(number / 3.6));
    }
}

TEST_CASE("any text gives a sound number or none") {
    constexpr std::array pieces{"0",   "7",   "99999999999999999999",
                                ".",   ",",   "-",
                                "'",   "\"",  " ",
                                ";",   "m",   "ft",
                                "mph", "e9",  "inf",
                                "nan", "\xff"};
    Random random(2);
    int numbers = 0;
    for (int i = 0; i < 20'000; ++i) {
        std::string text;
        for (std::size_t left = random.below(6); left > 0; --left) text += random.one_of(pieces);
        for (const std::optional<float> value :
             {parse_number(text), parse_length(text), parse_speed(text)}) {
            REQUIRE((!value || (std::isfinite(*value) && *value >= 0)));
            numbers += value ? 1 : 0;
        }
    }
    CHECK(numbers > 1000);
}

TEST_CASE("a map of ids holds what a plain one does") {
    IdMap<int> flat;
    std::map<OsmId, int> plain;
    Random random(1);
    const auto random_id = [&] {
        return (static_cast<OsmId>(random.below(900)) - 300) *
               (random.chance(0.5f) ? 1 : OsmId{1} << 32);
    };
    for (int i = 0; i < 1500; ++i) {
        const OsmId id = random_id();
        flat[id] = plain[id] = i;
        if (i == 700) flat.sort();
        const OsmId other = random_id();
        REQUIRE(flat.contains(other) == plain.contains(other));
        if (plain.contains(other)) REQUIRE(flat.at(other) == plain.at(other));
    }
    flat.sort();
    CHECK(std::vector(flat.begin(), flat.end()) ==
          std::vector<std::pair<OsmId, int>>(plain.begin(), plain.end()));
    CHECK(flat.find(12'345) == flat.end());
    CHECK_THROWS_AS(flat.at(12'345), std::out_of_range);
}

}  // namespace
}  // namespace malecon
