// How a region's towns look, as plain data. docs/styles.md says what each choice draws.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace malecon {

/// sRGB.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    static constexpr Colour hex(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                static_cast<std::uint8_t>(rgb)};
    }
    bool operator==(const Colour&) const = default;
};

enum class BuildingKind : std::uint8_t {
    flats,
    house,
    terrace,
    office,
    church,
    temple,
    mosque,
    station,
    shed,
    school
};
enum class Masonry : std::uint8_t {
    render,
    brick,
    stone,
    tiles,
    planks,
    concrete,
    metal,
    timber_frame,
    glass
};
enum class Windows : std::uint8_t {
    sash,
    casement,
    shuttered,
    balconied,
    colonial,
    loggia,
    paired,
    ribbon,
    curtain,
    lancet,
    louvred,
    paned,
    arched,
    few
};
enum class GroundFloor : std::uint8_t { windows, doors, arcade, rusticated, shutters, lobby };
enum class Ornament : std::uint8_t {
    cornice,
    string_courses,
    pediments,
    surrounds,
    pilasters,
    fire_escapes,
    air_conditioners
};
enum class RoofShape : std::uint8_t {
    flat,
    gabled,
    hipped,
    pyramidal,
    skillion,
    mansard,
    dome,
    spire,
    onion,
    round
};
/// What stands on a roof.
enum class Rooftop : std::uint8_t { none, chimneys, tank, steeple, minaret, finials };
enum class TreeKind : std::uint8_t { broadleaf, palm, pine, cypress, birch, umbrella };

/// One way of building. Each building takes one item of each list, by chance.
struct Design {
    std::vector<BuildingKind> kinds{};  // that are built this way
    Masonry masonry = Masonry::render;
    Windows windows = Windows::casement;
    GroundFloor ground_floor = GroundFloor::doors;
    std::vector<Ornament> ornaments{};
    float bay = 3.1f;                     // metres from one window to the next
    float storey = 3.5f;                  // metres
    std::vector<float> storeys{3, 4, 5};  // where the map does not say
    std::vector<Colour> walls{Colour::hex(0xe6dcc6)};
    std::vector<Colour> trims{Colour::hex(0xf2eee2)};
    std::vector<Colour> joinery{Colour::hex(0x296b8f), Colour::hex(0x6b422b),
                                Colour::hex(0x30705c)};
    std::vector<RoofShape> roofs{RoofShape::flat};
    std::vector<Colour> roof_colours{Colour::hex(0xb4705a), Colour::hex(0xa39b90),
                                     Colour::hex(0x8e8b88)};
    float pitch = 0.6f;  // of a roof: metres up for each across
    Rooftop rooftop = Rooftop::none;

    bool operator==(const Design&) const = default;
};

constexpr std::size_t most_designs = 64;

/// The light at one height of the sun, in clear weather.
struct SkyKey {
    Colour sunlight{};
    Colour skylight{};
    Colour zenith{};
    Colour horizon{};  // and so that of the haze
    Colour glow{};     // round the sun
    float haze = 1;    // times the usual

    static constexpr SkyKey of(std::uint32_t sun, std::uint32_t sky, std::uint32_t top,
                               std::uint32_t rim, std::uint32_t halo) {
        return {Colour::hex(sun), Colour::hex(sky), Colour::hex(top), Colour::hex(rim),
                Colour::hex(halo)};
    }
};

/// Degrees of the sun above the horizon.
constexpr std::array sky_elevations{-12.0f, -3.0f, 5.0f, 12.0f, 30.0f, 65.0f};
using Sky = std::array<SkyKey, sky_elevations.size()>;
constexpr Sky usual_sky{SkyKey::of(0x000000, 0x363b57, 0x050817, 0x1a1c30, 0x000000),
                        SkyKey::of(0x000000, 0x545273, 0x1a2457, 0x8f6370, 0x662400),
                        SkyKey::of(0x000000, 0x9e8794, 0x3d599e, 0xf2b28f, 0x663300),
                        SkyKey::of(0x9e6124, 0xb0a6b5, 0x4070c2, 0xf7d6b8, 0x523305),
                        SkyKey::of(0x80663b, 0xbabfd1, 0x3880de, 0xebebe3, 0x33290f),
                        SkyKey::of(0x66593d, 0xbdc4d6, 0x337de0, 0xdeebf0, 0x241f0d)};

struct Style {
    struct Land {
        Colour soil = Colour::hex(0xa9a58e);
        Colour grass = Colour::hex(0x7a9c52);
        Colour water = Colour::hex(0x1c7391);
        std::vector<TreeKind> trees{TreeKind::broadleaf};  // where the map does not say
        std::vector<Colour> leaves{Colour::hex(0x5d8a3c), Colour::hex(0x6f9a44),
                                   Colour::hex(0x4f7d3e), Colour::hex(0x82a147)};
    };
    struct Streets {
        enum class Crossing : std::uint8_t { zebra, ladder, lines };

        Colour asphalt = Colour::hex(0x595a5e);
        Colour pavement = Colour::hex(0xbdb5a6);
        Colour kerb = Colour::hex(0xd9d4c8);
        Colour centre_line = Colour::hex(0xe6e3da);
        float dash = 3;  // metres, as is the next
        float gap = 6;
        Crossing crossing = Crossing::zebra;   // at a junction
        std::optional<Colour> kerb_lines{};    // a pair, wherever no cars are parked
        std::optional<Colour> kerb_stripes{};  // at corners
    };
    struct Signs {
        enum class Lamp : std::uint8_t { arm, lantern, crook };

        Lamp lamp = Lamp::arm;
        Colour posts = Colour::hex(0x33403f);
        Colour signals = Colour::hex(0x23262a);       // their cases
        Colour give_way = Colour::hex(0xf4f1ea);      // its middle
        Colour street_names = Colour::hex(0x24508f);  // their plates
        std::vector<Colour> shops{Colour::hex(0x8c2f2f), Colour::hex(0x24523f),
                                  Colour::hex(0x27406b)};
        float awnings = 0.3f;  // the share of shops that have one
    };
    struct Paints {
        /// The player's has the first.
        std::vector<Colour> cars{
            Colour::hex(0xd8433b), Colour::hex(0x3fb0b4), Colour::hex(0xf2c23e),
            Colour::hex(0xf1eee6), Colour::hex(0x2f63ad), Colour::hex(0xef8fa6),
            Colour::hex(0x4e9b62), Colour::hex(0x30343c), Colour::hex(0xe67e32),
            Colour::hex(0xb9bec6), Colour::hex(0x8ec5e8), Colour::hex(0x8a2b3a),
            Colour::hex(0xe9dfc0), Colour::hex(0x9bd3b0), Colour::hex(0x6a5aa0),
            Colour::hex(0x69737f)};
        std::vector<Colour> buses{Colour::hex(0x3fb0b4), Colour::hex(0xe67e32),
                                  Colour::hex(0x2f63ad)};
        std::vector<Colour> taxis{Colour::hex(0xfac21f)};
    };

    std::string name = "plain";
    std::vector<Design> designs{};  // without any, each building's `Facade` chooses a plain one
    Land land{};
    Streets streets{};
    Signs signs{};
    Paints paints{};
    Sky sky = usual_sky;
};

}  // namespace malecon
