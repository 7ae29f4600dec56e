#include <fmt/format.h>

#include <set>

#include "base/stopwatch.hpp"
#include "render/renderer.hpp"
#include "render/window.hpp"
#include "sight/baking.hpp"
#include "sim/simulation.hpp"
#include "suites.hpp"
#include "text/findings.hpp"
#include "text/names.hpp"
#include "trial.hpp"

namespace malecon {
namespace {

constexpr Tick pictures_drawn = 4;  // of each drive, evenly spaced

std::string name_of(const City& city) {
    return std::filesystem::path(city.name).filename().string();
}

/// Draws frames off screen.
class Studio {
public:
    Studio(const City& city, glm::ivec2 size)
        : size_(size),
          canvas_(size),
          renderer_(city, quality_for_this_machine(), {}),
          meshes_(city) {}

    /// After a first drawing, which makes the meshes.
    double milliseconds_for(const Frame& frame) {
        const auto draw = [&] {
            const Stopwatch stopwatch;
            renderer_.draw({frame.views, frame.objects, frame.cars, frame.craft, frame.tick},
                           {.size = size_}, nullptr, {canvas_.id(), size_});
            glFinish();
            return stopwatch.seconds() * 1000;
        };
        draw();
        return draw();
    }

    /// The static surfaces that cover a pixel, on average, whether or not a nearer one hides them.
    double overdraw_of(const Frame& frame) {
        meshes_.load(frame.objects);
        begin_drawing({.size = size_});
        glDepthFunc(GL_ALWAYS);
        flat_.use(frame.views.front());
        glBeginQuery(GL_SAMPLES_PASSED, query_.id());
        for (std::size_t material = 0; material < material_count; ++material)
            meshes_.draw(frame.objects, static_cast<Material>(material));
        glEndQuery(GL_SAMPLES_PASSED);
        GLuint fragments = 0;
        glGetQueryObjectuiv(query_.id(), GL_QUERY_RESULT, &fragments);
        return static_cast<double>(fragments) / size_.x / size_.y;
    }

private:
    Window window_ = Window::offscreen();
    glm::ivec2 size_;
    Canvas canvas_;
    Renderer renderer_;
    MeshStore meshes_;
    Program flat_{"tinted.vert", "tinted.frag"};
    GlObject query_ = GlObject::query();
};

struct Preparation {
    double milliseconds = 0;
    double bytes = 0;
};

/// Of the cells that the drive passes through.
Preparation bake(const City& city, const SessionOptions& options,
                 const std::set<std::pair<int, int>>& cells) {
    const Stopwatch stopwatch;
    std::size_t bytes = 0;
    for (const auto& [x, y] : cells) {
        const PvsCell cell =
            pvs_cell(city, {x, y}, options.settings.pvs_method, options.seat.lens.range);
        bytes += bytes_in(cell.objects, cell.ground);
    }
    return {stopwatch.seconds() * 1000, static_cast<double>(bytes)};
}

/// One method, with a sample of each figure for each drive.
struct Record {
    /// Returns a few of its frames.
    std::vector<Frame> drive(const Stage& stage, const SessionOptions& options, Tick ticks) {
        const Tick interval = std::max(ticks / pictures_drawn, Tick{1});
        Session session(stage, options);
        Preparation before{session.tick().culling_seconds * 1000};
        std::set<std::pair<int, int>> cells;
        std::vector<Frame> pictures;
        Samples ticks_tested;
        Samples ticks_drawn;
        Samples ticks_ms;
        while (session.ticks_measured() < ticks) {
            const Frame& frame = session.tick();
            if (session.ticks_measured() == 0) continue;
            if (const auto cell = stage.city().pvs_scene.cell_of(frame.views.front().eye))
                cells.emplace(cell->x, cell->y);
            ticks_tested.add(static_cast<double>(frame.objects_tested));
            ticks_drawn.add(static_cast<double>(frame.objects.size()));
            ticks_ms.add(frame.culling_seconds * 1000);
            if (frame.tick % interval == 0) pictures.push_back(frame);
        }
        before.bytes = static_cast<double>(session.simulation()->culling_bytes());
        if (options.settings.culling == Culling::pvs) before = bake(stage.city(), options, cells);
        build_ms.add(before.milliseconds);
        megabytes.add(before.bytes / (1 << 20));
        tested.add(ticks_tested.mean());
        drawn.add(ticks_drawn.mean());
        cull_ms.add(ticks_ms.mean());
        return pictures;
    }

    void draw(Studio& studio, std::span<const Frame> pictures) {
        Samples pictures_ms;
        Samples pictures_overdraw;
        for (const Frame& picture : pictures) {
            pictures_ms.add(studio.milliseconds_for(picture));
            pictures_overdraw.add(studio.overdraw_of(picture));
        }
        draw_ms.add(pictures_ms.mean());
        overdraw.add(pictures_overdraw.mean());
    }

    Samples build_ms;
    Samples megabytes;
    Samples tested;
    Samples drawn;
    Samples cull_ms;
    Samples draw_ms;
    Samples overdraw;
};

void compare_methods(const Stage& stage, const BenchOptions& given, Tick ticks, Results& results) {
    const City& city = stage.city();
    SessionOptions options = given.for_a_glide(stage);
    options.settings.cars = 0;
    std::array<Record, culling_names.size()> records;
    Studio studio(city, given.size);
    // In turns, so that a slow spell of the machine's falls on all alike.
    for (std::size_t seeds = 0; seeds < fewest_seeds; ++seeds, ++options.seed)
        for (std::size_t i = 0; i < records.size(); ++i) {
            options.settings.culling = culling_names[i].value;
            records[i].draw(studio, records[i].drive(stage, options, ticks));
        }

    Table table{"Culling the objects of " + name_of(city),
                {"method", "build_ms", "memory_mb", "tested", "drawn", "cull_ms", "cull_least_ms",
                 "cull_most_ms", "draw_ms", "overdraw", "drawn_least", "drawn_most",
                 "draw_least_ms", "draw_most_ms"}};
    table.remark =
        "The PVS's build and memory are those of the cells on one drive.\nOverdraw is static "
        "surfaces to a pixel.";
    BarChart frames{
        table.title + ": a frame",
        {"Objects tested", "Objects drawn", "Culling (ms)", "Drawing (ms)", "Overdraw"}};
    BarChart costs{table.title + ": beforehand", {"Build (ms)", "Memory (MB)"}};
    for (std::size_t i = 0; i < records.size(); ++i) {
        const auto& [build_ms, megabytes, tested, drawn, cull_ms, draw_ms, overdraw] = records[i];
        const std::string name(culling_names[i].name);
        table.rows.push_back({name, build_ms.mean(), megabytes.mean(), tested.mean(), drawn.mean(),
                              cull_ms.mean(), spread_of(cull_ms).least, spread_of(cull_ms).most,
                              draw_ms.mean(), overdraw.mean(), spread_of(drawn).least,
                              spread_of(drawn).most, spread_of(draw_ms).least,
                              spread_of(draw_ms).most});
        frames.rows.push_back({name,
                               colours::accent,
                               {spread_of(tested), spread_of(drawn), spread_of(cull_ms),
                                spread_of(draw_ms), spread_of(overdraw)}});
        costs.rows.push_back({name, colours::prism, {spread_of(build_ms), spread_of(megabytes)}});
    }
    results.add("culling", table);
    results.plot("culling", frames);
    results.plot("culling-build", costs);
}

void compare_homes(const Stage& stage, const BenchOptions& given, Tick ticks, Results& results) {
    Table table{"Homes for the volumes, in " + name_of(stage.city()),
                {"home", "cars", "tick_ms", "least_ms", "most_ms", "p99_ms", "simulation_mb"}};
    BarChart chart{table.title, {"Tick (ms)", "The simulation's memory (MB)"}};
    SessionOptions options = given.for_a_glide(stage);
    options.settings.algorithm = {true, false};
    options.settings.drivers = Drivers::thesis;
    options.settings.cars = given.cars.value_or(50'000);
    options.warmup = given.warmup.value_or(to_ticks(20));
    for (const auto& [name, home] : tbv_home_names) {
        options.settings.tbv.home = home;
        const Trials trials(stage, options, ticks);
        const Spread tick = trials.of(&Trial::tick_ms);
        const Spread megabytes = trials.of(&Trial::megabytes);
        table.rows.push_back({std::string(name), static_cast<double>(options.settings.cars),
                              tick.mean, tick.least, tick.most, trials.of(&Trial::p99_ms).mean,
                              megabytes.mean});
        chart.rows.push_back({std::string(name), colours::asleep, {tick, megabytes}});
    }
    results.add("homes", table);
    results.plot("homes", chart);
}

}  // namespace

void bench_culling(const BenchOptions& options, Results& results) {
    const Stage stage(options.city);
    print_warnings(stage.warnings());
    const Tick ticks = options.ticks.value_or(to_ticks(60));
    compare_methods(stage, options, ticks, results);
    compare_homes(stage, options, ticks, results);
}

}  // namespace malecon
