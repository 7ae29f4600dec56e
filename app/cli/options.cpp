#include "options.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <malecon/engine/error.hpp>

#include <charconv>

#include "bench/suites.hpp"
#include "check_outputs.hpp"
#include "commands.hpp"
#include "names.hpp"

namespace malecon {
namespace {

constexpr int bad_usage = 2;
constexpr double longest_run = 100 * 3600;  // seconds
constexpr int widest_picture = 8192;        // pixels

template <class Number>
std::optional<Number> parse_number(std::string_view text, Number least, Number most) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool fits =
        error == std::errc() && end == text.end() && number >= least && number <= most;
    return fits ? std::optional(number) : std::nullopt;
}

/// Adds options to one command.
class Command {
public:
    Command(CLI::App& program, Options& options, const std::string& name,
            Report (*action)(const Options&), const std::string& help)
        : app_(*program.add_subcommand(name, help)), options_(options) {
        app_.callback([&options, action] { options.command = action; });
        app_.add_flag("--json", options.json, "Print the results as one JSON object");
    }

    Command& in_a_city(bool is_required = true) {
        app_.add_option("CITY", options_.city,
                        "An OpenStreetMap, SUMO or .city file; or bahia, thesis, mine or grid:N")
            ->required(is_required);
        choice("--driving-side", options_.loading.side, driving_side_names,
               "The side that traffic keeps to");
        box();
        app_.add_option("--buildings", options_.loading.buildings,
                        "For a SUMO network (the .poly.xml beside it)")
            ->type_name("FILE");
        return *this;
    }

    Command& benchmarking() {
        static constexpr Names<decltype(Options::suite), 4> suites{
            {{"thesis", bench_thesis},
             {"scale", bench_scale},
             {"culling", bench_culling},
             {"endurance", bench_endurance}}};
        choice("SUITE", options_.suite, suites, "What to measure")->required();
        in_a_city(false);
        size();
        number("--cars", options_.cars, 0U, largest_fleet, "The largest fleet to try");
        number("--seed", options_.seed, std::uint64_t{0}, ~std::uint64_t{0}, "The first seed (1)");
        number("--warmup", options_.warmup, 0.0, longest_run,
               "Simulated seconds before each measurement (to suit it)");
        number("--seconds", options_.seconds, 0.1, longest_run,
               "Simulated seconds of each measurement (to suit it)");
        return *this;
    }

    Command& writing(const std::string& kind) {
        app_.add_option("-o,--output", options_.output, "Where to write it")
            ->required()
            ->type_name(kind);
        return *this;
    }

    Command& seeing() {
        choice("--pvs", options_.settings.pvs_method, pvs_method_names,
               "Whether buildings occlude together, or one at a time as in the thesis");
        number("--range", options_.range, 10.0f, longest_range,
               "Metres at which haze is total (600)");
        return *this;
    }

    Command& drawing() {
        app_.add_flag("--xray", options_.xray, "Show from above what is culled, and why");
        choice("--camera", options_.cockpit, camera_names, "Where the player's car is seen from");
        number("--hour", options_.hour, 0.0f, 24.0f, "The time of day (16.75)");
        app_.add_option("--models", options_.models, "A folder of OBJ vehicles to use")
            ->type_name("DIR");
        return *this;
    }

    Command& riding() {
        app_.add_flag("--autopilot", options_.autopilot,
                      "Ride in the player's car as it drives itself");
        return *this;
    }

    Command& in_a_window() {
        number("--fps", options_.fps, 1, 1000, "The most frames a second (the display's)");
        return drawing();
    }

    Command& playing(std::filesystem::path& file, const std::string& kind) {
        app_.add_option("FILE", file, kind)->required();
        app_.add_flag("--headless", options_.headless, "With no window, as fast as possible");
        return in_a_window();
    }

    Command& replaying() {
        app_.preparse_callback([&city = options_.city](std::size_t) { city.clear(); });
        app_.add_option("--city", options_.city, "Where its map is now")->type_name("FILE");
        choice("--algorithm", options_.replay_algorithm, algorithm_names,
               "In place of those recorded");
        choice("--culling", options_.replay_culling, culling_names, "In place of those recorded");
        number("--speed", options_.pace, 0.1, 16.0, "Simulated seconds for each real one (1)");
        return measuring();
    }

    Command& touring() {
        choice("--tour", options_.tour, tour_names, "A camera that moves by itself");
        number("--warmup", options_.warmup, 0.0, longest_run,
               "Simulated seconds before measuring (0)");
        return simulating();
    }

    Command& simulating() {
        Settings& settings = options_.settings;
        choice("--algorithm", settings.algorithm, algorithm_names, "How hidden cars are handled");
        choice("--drivers", settings.drivers, drivers_names, "How cars are driven");
        choice("--culling", settings.culling, culling_names, "How static objects are culled");
        number("--detail", options_.detail, 0.0f, 1000.0f,
               "With --culling grid, leave out objects under this many pixels across (0)");
        choice("--tbv-home", settings.tbv.home, tbv_home_names,
               "Where the temporal bounding volumes are kept");
        choice("--car-occlusion", settings.car_occlusion, switch_names,
               "Whether buildings hide cars from TBV and relocation");
        number("--cars", options_.cars, 0U, largest_fleet,
               "The size of the fleet (to suit the city)");
        number("--seed", options_.seed, std::uint64_t{0}, ~std::uint64_t{0},
               "The same seed gives the same run (1)");
        number("--cor", settings.relocation.cars_per_point, 0, 100,
               "Cars for each relocation point (3)");
        number("--relocation-interval", settings.relocation.interval, 0.1f, 3600.0f,
               "Seconds between relocations on one road (1.5)");
        app_.add_flag_callback(
            "--mirrors", [&mirrors = options_.mirrors] { mirrors = true; },
            "Add the three mirror views");
        return seeing().measuring();
    }

    Command& measuring() {
        number("--seconds", options_.seconds, 0.0, longest_run,
               "Simulated seconds to measure (10 for a run, and otherwise to the end)");
        choice("--quality", options_.quality, quality_names, "Of the picture, if there is one");
        size();
        app_.add_option("--trace", options_.trace,
                        "Write each measured tick's views and cars as JSON Lines")
            ->type_name("FILE");
        app_.add_option("--record", options_.record, "Save the drive, to be replayed")
            ->type_name("FILE.drive");
        app_.add_option("--log", options_.log, "Write the driver's measures on each tick")
            ->type_name("FILE.csv");
        return *this;
    }

private:
    /// `take` says whether the text was acceptable.
    CLI::Option* add(const std::string& flag, const std::string& help, const std::string& expected,
                     const std::function<bool(const std::string&)>& take) {
        const auto take_or_refuse = [=](const std::string& text) {
            if (!take(text))
                throw CLI::ValidationError(flag,
                                           fmt::format("expected {}, not \"{}\"", expected, text));
        };
        return app_.add_option_function<std::string>(flag, take_or_refuse, help)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    template <class Target, class Names>
    CLI::Option* choice(const std::string& flag, Target& target, const Names& names,
                        const std::string& help) {
        std::vector<std::string_view> words(names.size());
        std::ranges::transform(names, words.begin(), &Names::value_type::name);
        const auto take = [&](const std::string& text) {
            const auto found = std::ranges::find(names, text, &Names::value_type::name);
            if (found != names.end()) target = found->value;
            return found != names.end();
        };
        return add(flag, help, fmt::format("one of {}", fmt::join(words, ", ")), take)
            ->type_name(fmt::format("{}", fmt::join(words, "|")));
    }

    template <class Target, class Number>
    void number(const std::string& flag, Target& target, Number least, Number most,
                const std::string& help) {
        const auto take = [&target, least, most](const std::string& text) {
            const std::optional<Number> value = parse_number(text, least, most);
            if (value) target = Number{*value};
            return value.has_value();
        };
        const char* kind = std::is_integral_v<Number> ? "a whole number" : "a number";
        add(flag, help, fmt::format("{} from {} to {}", kind, least, most), take)->type_name("N");
    }

    void box() {
        const auto take = [&box = options_.loading.box](const std::string& text) {
            std::vector<double> edges;
            for (std::string& part : CLI::detail::split(text, ',')) {
                const double most = edges.size() % 2 == 0 ? 180 : 90;
                const std::optional<double> degrees =
                    parse_number(CLI::detail::trim(part), -most, most);
                if (!degrees) return false;
                edges.push_back(*degrees);
            }
            if (edges.size() != 4 || edges[0] >= edges[2] || edges[1] >= edges[3]) return false;
            box = {edges[0], edges[1], edges[2], edges[3]};
            return true;
        };
        add("--bbox", "Keep only this part of a map, in degrees",
            "west,south,east,north in degrees, with decimal points", take)
            ->type_name("W,S,E,N");
    }

    void size() {
        const auto take = [&size = options_.size](std::string_view text) {
            const std::size_t x = text.find_first_of("xX");
            const auto width = parse_number(text.substr(0, x), 16, widest_picture);
            const auto height = parse_number(text.substr(x + 1), 16, widest_picture);
            if (x == std::string_view::npos || !width || !height) return false;
            size = {*width, *height};
            return true;
        };
        add("--size", "Of the picture, in pixels (1280x720)",
            fmt::format("WIDTHxHEIGHT, each from 16 to {}", widest_picture), take)
            ->type_name("WxH");
    }

    CLI::App& app_;
    Options& options_;
};

bool names_a_command(const CLI::App& program, const std::string& word) {
    return word == "-h" || word == "--help" || word == "--version" ||
           !program
                .get_subcommands([&](const CLI::App* command) { return command->check_name(word); })
                .empty();
}

}  // namespace

std::string command_for(const std::filesystem::path& file) {
    const std::string ending = CLI::detail::to_lower(file.extension().string());
    if (ending == ".toml") return "play";
    return ending == ".drive" ? "replay" : "drive";
}

std::variant<Options, int> parse_command_line(std::vector<std::string> arguments, Options options) {
    CLI::App program("Malecón, an urban driving simulator that pays only for the cars in sight.",
                     "malecon");
    program.set_version_flag("--version", "malecon " MALECON_VERSION);
    program.require_subcommand(1);
    program.footer(
        "With no command, it opens the city, scenario or recording that it is given. Each command "
        "has its own --help; the first of an option's choices is its default.");
    Command(program, options, "drive", drive, "Open the window")
        .in_a_city(false)
        .touring()
        .riding()
        .in_a_window();
    Command(program, options, "play", drive, "Drive a scenario")
        .playing(options.scenario_path, "A scenario's TOML file")
        .simulating()
        .riding();
    Command(program, options, "replay", drive, "Repeat a drive that --record saved")
        .playing(options.recording, "A .drive file")
        .replaying();
    Command(program, options, "run", run, "Simulate with no window, as fast as possible")
        .in_a_city()
        .touring();
    Command(program, options, "shot", shot, "Draw the last tick of a run")
        .in_a_city()
        .writing("FILE.png")
        .touring()
        .riding()
        .drawing();
    Command(program, options, "info", info, "Say what was imported, guessed and dropped")
        .in_a_city();
    Command(program, options, "bake", bake, "Write the city with the PVS of all its roads")
        .in_a_city()
        .writing("FILE.city")
        .seeing();
    Command(program, options, "verify", verify,
            "Test the PVS and a drive against brute-force sight lines")
        .in_a_city()
        .touring();
    Command(program, options, "export", export_scenery, "Write every static triangle, Y up")
        .in_a_city()
        .writing("FILE.obj");
    Command(program, options, "bench", bench, "Run a benchmark, and write its tables and charts")
        .benchmarking()
        .writing("DIR");

    if (arguments.empty() || !names_a_command(program, arguments.front()))
        arguments.insert(arguments.begin(),
                         command_for(arguments.empty() ? "" : arguments.front()));
    options.arguments = arguments;
    try {
        std::ranges::reverse(arguments);  // as CLI11 takes them
        program.parse(arguments);
        if ((options.suite == bench_thesis || options.suite == bench_scale) &&
            options.city != Options().city)
            throw CLI::ValidationError("CITY", "this suite has its own cities");
        if (options.autopilot && options.tour)
            throw CLI::ValidationError("--autopilot", "it cannot go with --tour");
        check_outputs(options);
        if (options.scenario_path.empty() && options.detail > 0 &&
            options.settings.culling != Culling::grid)
            throw CLI::ValidationError("--detail", "it needs --culling grid");
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : bad_usage;
    } catch (const InputError& error) {
        fmt::print(stderr, "malecon: {}\n", error.what());
        return bad_usage;
    }
    return options;
}

}  // namespace malecon
