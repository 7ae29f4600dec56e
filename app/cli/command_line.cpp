#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <charconv>
#include <sstream>

#include "bench/suites.hpp"
#include "commands.hpp"
#include "option_rules.hpp"
#include "style/style_file.hpp"
#include "text/names.hpp"

namespace malecon {
namespace {

constexpr double longest_run = 100 * 3600;  // seconds
constexpr int widest_picture = 8192;        // pixels

template <class Number>
std::optional<Number> number_within(std::string_view text, Number least, Number most) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool fits =
        error == std::errc() && end == text.end() && number >= least && number <= most;
    return fits ? std::optional(number) : std::nullopt;
}

template <class Value, std::size_t Count>
std::optional<Value> value_in(const Names<Value, Count>& names, std::string_view word) {
    const auto found = std::ranges::find(names, word, &Named<Value>::name);
    return found == names.end() ? std::nullopt : std::make_optional<Value>(found->value);
}

template <class Names>
std::string words_in(const Names& names, std::string_view between) {
    std::vector<std::string_view> words(names.size());
    std::ranges::transform(names, words.begin(), &Names::value_type::name);
    return fmt::format("{}", fmt::join(words, between));
}

/// Adds options to one command.
class Command {
public:
    Command(CLI::App& program, Request& request, const std::string& name,
            Report (*action)(const Request&), const std::string& help)
        : app_(*program.add_subcommand(name, help)),
          request_(request),
          overrides_(request.overrides) {
        app_.callback([&request, action] { request.command = action; });
        app_.add_flag("--json", request.wants_json, "Print the results as one JSON object");
    }

    Command& in_a_city(bool is_required = true) {
        app_.add_option(
                "CITY", request_.source.name,
                "An OpenStreetMap, SUMO, OpenDRIVE, .town or .city file; or bahia, sierra, thesis, "
                "mine or grid:N")
            ->required(is_required);
        choice("--driving-side", request_.source.loading.side, driving_side_names,
               "The side that traffic keeps to");
        box();
        choice("--parked-cars", request_.has_parked_cars, switch_names,
               "Whether cars are parked along the streets");
        app_.add_option("--buildings", request_.source.loading.buildings,
                        "For a SUMO network (the .poly.xml beside it)")
            ->type_name("FILE");
        return styled().on_terrain();
    }

    Command& styled() {
        app_.add_option("--style", request_.source.style,
                        fmt::format("auto, which goes by the place; {}; or a style's file",
                                    fmt::join(built_in_styles(), ", ")))
            ->type_name("NAME");
        app_.add_flag("--infill", request_.source.loading.has_infill,
                      "Invent buildings where the map's blocks are empty");
        return *this;
    }

    Command& on_terrain() {
        app_.add_option(
                "--terrain", request_.source.loading.terrain,
                "An elevation file: GeoTIFF, SRTM .hgt or ESRI .asc. Repeat it for more tiles")
            ->allow_extra_args(false)
            ->type_name("FILE");
        return *this;
    }

    Command& benchmarking() {
        static constexpr Names<Suite, 6> suites{{{"engine", bench_engine},
                                                 {"thesis", bench_thesis},
                                                 {"scale", bench_scale},
                                                 {"culling", bench_culling},
                                                 {"endurance", bench_endurance},
                                                 {"editor", bench_editor}}};
        choice("SUITE", request_.suite, suites, "What to measure")->required();
        in_a_city(false);
        size();
        static constexpr Names<Theme, 2> themes{{{"dark", Theme::dark}, {"light", Theme::light}}};
        choice("--theme", request_.theme, themes, "Of the charts");
        app_.add_option("--maps", request_.maps,
                        "For engine: a folder of maps on which to count what is in sight (CITY)")
            ->type_name("DIR");
        app_.add_option("--baseline", request_.baseline,
                        "For engine: another build of malecon, to be run in turn with this one")
            ->type_name("PROGRAM");
        number("--cars", overrides_.cars, 0U, largest_fleet, "The largest fleet to try");
        number("--seed", overrides_.seed, std::uint64_t{0}, ~std::uint64_t{0},
               "The first seed (1)");
        warmup("Simulated seconds before each measurement (to suit it)");
        number("--seconds", request_.seconds, 0.1, longest_run,
               "Simulated seconds of each measurement (to suit it)");
        return *this;
    }

    Command& writing(const std::string& kind) {
        app_.add_option("-o,--output", request_.output, "Where to write it")
            ->required()
            ->type_name(kind);
        return *this;
    }

    Command& seeing() {
        choice("--pvs", overrides_.pvs_method, pvs_method_names,
               "Whether buildings occlude together, or one at a time as in the thesis");
        number("--range", overrides_.range, 10.0f, longest_range,
               "Metres by which cars and buildings have faded out (600)");
        return *this;
    }

    Command& drawing() {
        app_.add_flag("--xray", request_.picture.xray, "Show from above what is culled, and why");
        layers();
        hover();
        choice("--camera", overrides_.is_in_cockpit, camera_names,
               "Where the player's car is seen from");
        number("--horizon", request_.picture.horizon, longest_range, farthest_horizon,
               "Metres to which hills and the sea are drawn (18000)");
        app_.add_option("--models", request_.picture.models,
                        "A folder of vehicles and people to use, in OBJ or glTF")
            ->type_name("DIR");
        render_scale();
        return *this;
    }

    Command& riding() {
        flag("--autopilot", overrides_.autopilot, "Ride in the player's car as it drives itself");
        return with_a_simulated_driver();
    }

    Command& with_a_simulated_driver() {
        pace("Have a simulated driver go at this many km/h (the scenario's pace)");
        number("--reaction", request_.simulated.reaction, 0.1f, 60.0f,
               "Have a simulated driver brake this many seconds after seeing a hazard (1)");
        return *this;
    }

    Command& in_a_condition() {
        const auto take = [&levels =
                               request_.source.levels](const std::vector<std::string>& texts) {
            for (const std::string& text : texts) {
                const std::size_t sign = text.find('=');
                if (sign == std::string::npos)
                    throw CLI::ValidationError(
                        "--set", fmt::format("expected NAME=LEVEL, not \"{}\"", text));
                levels[text.substr(0, sign)] = text.substr(sign + 1);
            }
        };
        app_.add_option_function<std::vector<std::string>>(
                "--set", take, "The level of one of a scenario's parameters. Repeat it for more")
            ->allow_extra_args(false)
            ->type_name("NAME=LEVEL");
        return *this;
    }

    Command& editing() {
        app_.preparse_callback([&source = request_.source](std::size_t) { source.name.clear(); });
        in_a_city(false).sized();
        app_.remove_option(app_.get_option("--parked-cars"));
        return *this;
    }

    Command& checking() {
        reading(Source::Kind::scenario, "A scenario or a study");
        pace("The usual pace in km/h, in place of the scenario's");
        return in_a_condition();
    }

    Command& studying() {
        playing(Source::Kind::scenario, "A study's TOML file");
        app_.add_option("--participant", request_.participant,
                        "Their code; the window asks if none is given")
            ->type_name("CODE");
        app_.get_option("--headless")
            ->description("With a simulated driver")
            ->needs("--participant");
        for (const char* unwanted : {"--xray", "--layers", "--hover", "--camera"})
            app_.remove_option(app_.get_option(unwanted));
        return with_a_simulated_driver().on_screens().sized().broadcasting();
    }

    Command& reporting() {
        app_.add_option("FILE", request_.recordings, ".drive files, or folders that hold them")
            ->required();
        return *this;
    }

    Command& filming() {
        reading(Source::Kind::recording, "A .drive file");
        number("--from", request_.from, 0.0, longest_run, "The second at which to begin (0)");
        number("--to", request_.to, 0.0, longest_run, "The second at which to end (the last)");
        number("--fps", request_.window.fps, 1, 120, "Frames a second (30)");
        return drawing().of_a_recording().sized();
    }

    Command& on_screens() {
        static constexpr Names<int, 2> counts{{{"1", 1}, {"3", 3}}};
        Screens& screens = request_.screens;
        choice("--screens", screens.count, counts, "Forward views, side by side");
        number("--screen-width", screens.width, 0.1f, 20.0f,
               "Metres across one screen's picture (0.6)");
        number("--screen-distance", screens.distance, 0.1f, 20.0f,
               "Metres from the eye to the middle one (0.55)");
        number("--screen-bezel", screens.bezel, 0.0f, 1.0f, "Metres between two pictures (0.02)");
        number("--screen-angle", screens.angle, 0.0f, 90.0f,
               "Degrees by which the outer ones are turned in (so that they face the driver)");
        return *this;
    }

    Command& sized() {
        choice("--quality", request_.picture.quality, quality_names,
               "Of the picture, if there is one");
        size();
        return *this;
    }

    Command& broadcasting() {
        app_.add_option("--udp", overrides_.files.udp,
                        "Send the measures and events as they happen")
            ->type_name("HOST:PORT");
        return *this;
    }

    Command& in_a_window() {
        number("--fps", request_.window.fps, 1, 1000, "The most frames a second (the display's)");
        return drawing();
    }

    Command& reading(Source::Kind kind, const std::string& help) {
        app_.preparse_callback(
            [&source = request_.source, kind](std::size_t) { source.kind = kind; });
        app_.add_option("FILE", request_.source.name, help)->required();
        return *this;
    }

    Command& playing(Source::Kind kind, const std::string& help) {
        reading(kind, help);
        app_.add_flag("--headless", request_.is_headless, "With no window, as fast as possible");
        return in_a_window();
    }

    Command& replaying() {
        of_a_recording();
        choice("--algorithm", overrides_.algorithm, algorithm_names,
               "Simulate the traffic again, under this algorithm");
        choice("--culling", overrides_.culling, culling_names, "In place of those recorded");
        number("--speed", request_.window.pace, 0.1, 16.0,
               "Simulated seconds for each real one (1)");
        return measuring();
    }

    Command& with_an_old_map() {
        app_.add_option("--city", request_.source.map,
                        "Where the map of a recording of format 1 is now")
            ->type_name("FILE");
        return *this;
    }

    Command& of_a_recording() {
        with_an_old_map();
        flag("--simulate", overrides_.simulates,
             "Simulate a recording's traffic again, around its driver");
        flag("--above", overrides_.is_from_above, "Watch a recording from above");
        return *this;
    }

    Command& at_a_moment() {
        number("--at", request_.at, 0.0, longest_run,
               "The second of a recording to draw (its last)");
        app_.get_option("CITY")->description("A city, as for run; a scenario; or a .drive file");
        return of_a_recording();
    }

    Command& touring() {
        choice("--tour", overrides_.tour, tour_names, "A camera that moves by itself");
        warmup("Simulated seconds before measuring (0)");
        return simulating();
    }

    Command& simulating() {
        choice("--algorithm", overrides_.algorithm, algorithm_names, "How hidden cars are handled");
        choice("--drivers", overrides_.drivers, drivers_names, "How cars are driven");
        choice("--culling", overrides_.culling, culling_names, "How static objects are culled");
        number("--detail", overrides_.least_size, 0.0f, 1000.0f,
               "With --culling grid, leave out objects under this many pixels across (0)");
        choice("--tbv-home", overrides_.tbv_home, tbv_home_names,
               "Where the temporal bounding volumes are kept");
        choice("--car-occlusion", overrides_.car_occlusion, switch_names,
               "Whether buildings, hills and tunnels hide cars from TBV and relocation");
        number("--cars", overrides_.cars, 0U, largest_fleet,
               "The size of the fleet (to suit the city)");
        number("--people", overrides_.people, 0U, largest_fleet,
               "Pedestrians and cyclists (to suit the city)");
        number("--seed", overrides_.seed, std::uint64_t{0}, ~std::uint64_t{0},
               "The same seed gives the same run (1)");
        number("--cor", overrides_.cars_per_point, 0, 100, "Cars for each relocation point (3)");
        number("--relocation-interval", overrides_.relocation_interval, 0.1f, 3600.0f,
               "Seconds between relocations on one road (1.5)");
        density();
        app_.add_option("--car", overrides_.car,
                        "The player's: saloon, hatchback, pickup, or a car's file")
            ->type_name("NAME");
        choice("--roads", overrides_.roads, road_state_names, "What the player's tyres roll on");
        choice("--weather", overrides_.weather, weather_names, "Rain and fog slow the traffic too");
        flag("--mirrors", overrides_.has_mirrors, "Add the three mirror views");
        flag("--drt", overrides_.has_detection_task, "Add the detection-response task");
        return on_screens().seeing().measuring();
    }

    Command& measuring() {
        number("--hour", overrides_.hour, 0.0f, 24.0f, "The time of day (16.75)");
        number("--seconds", request_.seconds, 0.0, longest_run,
               "Simulated seconds to measure (10 for a run, and otherwise to the end)");
        sized();
        app_.add_option("--trace", overrides_.files.trace,
                        "Write each measured tick's views and cars as JSON Lines")
            ->type_name("FILE");
        app_.add_option("--record", overrides_.files.recording, "Save the drive, to be replayed")
            ->type_name("FILE.drive");
        app_.add_option("--log", overrides_.files.log, "Write the driver's measures on each tick")
            ->type_name("FILE.csv");
        return broadcasting();
    }

private:
    /// `take` says whether the text was acceptable.
    CLI::Option* add(const std::string& name, const std::string& help, const std::string& expected,
                     const std::function<bool(const std::string&)>& take) {
        const auto take_or_refuse = [=](const std::string& text) {
            if (!take(text))
                throw CLI::ValidationError(name,
                                           fmt::format("expected {}, not \"{}\"", expected, text));
        };
        return app_.add_option_function<std::string>(name, take_or_refuse, help)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    template <class Target, class Names>
    CLI::Option* choice(const std::string& name, Target& target, const Names& names,
                        const std::string& help) {
        const auto take = [&](const std::string& text) {
            const auto value = value_in(names, text);
            // NOLINTNEXTLINE(bugprone-optional-value-conversion): only some targets are optional
            if (value) target = *value;
            return value.has_value();
        };
        return add(name, help, "one of " + words_in(names, ", "), take)
            ->type_name(words_in(names, "|"));
    }

    template <class Target, class Number>
    void number(const std::string& name, Target& target, Number least, Number most,
                const std::string& help) {
        const auto take = [&target, least, most](const std::string& text) {
            const std::optional<Number> value = number_within(text, least, most);
            if (value) target = Number{*value};
            return value.has_value();
        };
        const char* kind = std::is_integral_v<Number> ? "a whole number" : "a number";
        add(name, help, fmt::format("{} from {} to {}", kind, least, most), take)->type_name("N");
    }

    void flag(const std::string& name, std::optional<bool>& target, const std::string& help) {
        app_.add_flag_function(
            name, [&target](std::int64_t count) { target = count > 0; }, help);
    }

    void pace(const std::string& help) {
        number("--pace", request_.simulated.pace, 5.0f, 160.0f, help);
    }

    void warmup(const std::string& help) {
        const auto take = [&ticks = overrides_.warmup](const std::string& text) {
            const std::optional<double> seconds = number_within(text, 0.0, longest_run);
            if (seconds) ticks = ticks_in(*seconds);
            return seconds.has_value();
        };
        add("--warmup", help, fmt::format("a number from 0 to {}", longest_run), take)
            ->type_name("N");
    }

    void box() {
        const auto take = [&box = request_.source.loading.box](const std::string& text) {
            std::vector<double> edges;
            for (std::string& part : CLI::detail::split(text, ',')) {
                const double most = edges.size() % 2 == 0 ? 180 : 90;
                const std::optional<double> degrees =
                    number_within(CLI::detail::trim(part), -most, most);
                if (!degrees) return false;
                edges.push_back(*degrees);
            }
            if (edges.size() != 4 || edges[1] >= edges[3]) return false;
            const bool crosses_180 = edges[0] - edges[2] > 180;
            if (edges[0] >= edges[2] && !crosses_180) return false;
            box = {edges[0], edges[1], edges[2], edges[3]};
            return true;
        };
        add("--bbox", "Keep only this part of a map, in degrees",
            "west,south,east,north in degrees, with decimal points", take)
            ->type_name("W,S,E,N");
    }

    void density() {
        const auto take = [&cars = overrides_.density](const std::string& text) {
            cars = value_in(density_names, text);
            if (!cars) cars = number_within(text, 0.0f, highest_density);
            return cars.has_value();
        };
        add("--density", "Cars for each km of lane in sight, at which relocation aims (normal)",
            fmt::format("one of {}, or a number from 0 to {}", words_in(density_names, ", "),
                        highest_density),
            take)
            ->type_name(words_in(density_names, "|") + "|N");
    }

    void layers() {
        const auto take = [&layers = request_.xray.layers](const std::string& text) {
            layers.hide_all();
            if (text == "none") return true;
            for (std::string& word : CLI::detail::split(text, ',')) {
                const std::optional<Layer> layer = value_in(layer_names, CLI::detail::trim(word));
                if (!layer) return false;
                layers.show(*layer, true);
            }
            return true;
        };
        const std::string choices = "none, or any of " + words_in(layer_names, ",");
        add("--layers", "What the X-ray view shows: " + choices, choices, take)
            ->type_name("A,B,...");
    }

    void hover() {
        const auto take = [&hover = request_.xray.hover](const std::string& text) {
            std::vector<std::string> parts = CLI::detail::split(text, ',');
            if (parts.size() != 3) return false;
            const auto metres =
                number_within(CLI::detail::trim(parts[0]), Hover::nearest, Hover::farthest);
            const auto dip = number_within(CLI::detail::trim(parts[1]), 20.0f, 90.0f);
            const auto turn = number_within(CLI::detail::trim(parts[2]), -360.0f, 360.0f);
            if (!metres || !dip || !turn) return false;
            hover = {*metres, std::min(glm::radians(*dip), Hover::steepest), glm::radians(*turn)};
            return true;
        };
        add("--hover",
            "The X-ray camera: metres away, degrees down, and degrees left of the driver's heading "
            "(430,56,0)",
            fmt::format("metres from {} to {}, degrees down from 20 to 90, and degrees to the "
                        "left, as in 430,56,0",
                        Hover::nearest, Hover::farthest),
            take)
            ->type_name("M,DOWN,LEFT");
    }

    void render_scale() {
        const auto take = [&scale = request_.picture.scale](std::string_view text) {
            scale = number_within(text, 0.5f, 1.0f);
            return scale || text == "auto";
        };
        add("--render-scale", "The share of --size at which the 3D picture is drawn",
            "auto, or a number from 0.5 to 1", take)
            ->type_name("auto|N");
    }

    void size() {
        const auto take = [&size = request_.picture.size](std::string_view text) {
            const std::size_t x = text.find_first_of("xX");
            const auto width = number_within(text.substr(0, x), 16, widest_picture);
            const auto height = number_within(text.substr(x + 1), 16, widest_picture);
            if (x == std::string_view::npos || !width || !height) return false;
            size = {*width, *height};
            return true;
        };
        add("--size", "Of the picture, in pixels (1280x720)",
            fmt::format("WIDTHxHEIGHT, each from 16 to {}", widest_picture), take)
            ->type_name("WxH");
    }

    CLI::App& app_;
    Request& request_;
    Overrides& overrides_;
};

bool names_a_command(const CLI::App& program, const std::string& word) {
    return word == "-h" || word == "--help" || word == "--version" ||
           !program
                .get_subcommands([&](const CLI::App* command) { return command->check_name(word); })
                .empty();
}

/// For a file that is given with no command.
std::string command_for(const std::string& file) {
    return std::array{"drive", "play", "replay"}.at(index_of(Source::named(file).kind));
}

}  // namespace

std::variant<Request, int> parse_command_line(std::vector<std::string> arguments) {
    Request request;
    CLI::App program("Malecón, an urban driving simulator that pays only for the cars in sight.",
                     "malecon");
    program.set_version_flag("--version", "malecon " MALECON_VERSION);
    program.require_subcommand(1);
    program.footer(
        "With no command, it opens the city, scenario or recording that it is given. Each command "
        "has its own --help; the first of an option's choices is its default.");
    Command(program, request, "drive", drive, "Open the window")
        .in_a_city(false)
        .touring()
        .riding()
        .in_a_window();
    Command(program, request, "play", drive, "Drive a scenario")
        .playing(Source::Kind::scenario, "A scenario's TOML file")
        .in_a_condition()
        .styled()
        .on_terrain()
        .simulating()
        .riding();
    Command(program, request, "replay", drive, "Repeat a drive that --record saved")
        .playing(Source::Kind::recording, "A .drive file")
        .replaying();
    Command(program, request, "run", run, "Simulate with no window, as fast as possible")
        .in_a_city()
        .touring()
        .riding();
    Command(program, request, "shot", shot, "Draw the last tick of a run, or any of a recording")
        .in_a_city()
        .at_a_moment()
        .in_a_condition()
        .writing("FILE.png")
        .touring()
        .riding()
        .drawing();
    Command(program, request, "edit", edit, "Open the editor on a town, a scenario or any city")
        .editing();
    Command(program, request, "check", check, "Try a scenario or a study at three paces")
        .checking();
    Command(program, request, "study", study, "Take participants through a study")
        .studying()
        .writing("DIR");
    Command(program, request, "report", report_on, "Write a page and tables of recorded drives")
        .reporting()
        .with_an_old_map()
        .writing("DIR");
    Command(program, request, "video", video, "Make a film of a recording")
        .filming()
        .writing("FILE.mp4");
    Command(program, request, "info", info, "Say what was imported, guessed and dropped")
        .in_a_city();
    Command(program, request, "bake", bake, "Write the city with the PVS of all its roads")
        .in_a_city()
        .writing("FILE.city")
        .seeing();
    Command(program, request, "verify", verify,
            "Test the PVS and a drive against brute-force sight lines")
        .in_a_city()
        .touring();
    Command(program, request, "export", export_scenery, "Write every static triangle, Y up")
        .in_a_city()
        .writing("FILE.obj");
    Command(program, request, "bench", bench, "Run a benchmark, and write its tables and charts")
        .benchmarking()
        .writing("DIR");

    if (arguments.empty() || !names_a_command(program, arguments.front()))
        arguments.insert(arguments.begin(),
                         command_for(arguments.empty() ? "" : arguments.front()));
    try {
        std::ranges::reverse(arguments);  // as CLI11 takes them
        program.parse(arguments);
        const IsGiven is_given = [&command = *program.get_subcommands().front()](const char* name) {
            return command.get_option_no_throw(name) != nullptr && command.count(name) > 0;
        };
        complete(request, is_given);
        if (const std::optional<Clash> clash = clash_in(request, is_given))
            throw CLI::ValidationError(clash->option, clash->reason);
    } catch (const CLI::ParseError& error) {
        std::ostringstream help;
        const int status = program.exit(error, help);
        print_whole(help.view());
        return status == 0 ? 0 : bad_usage;
    }
    return request;
}

}  // namespace malecon
