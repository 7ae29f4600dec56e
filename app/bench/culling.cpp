#include <fmt/format.h>

#include <malecon/engine/baking.hpp>

#include <set>

#include "cli/names.hpp"
#include "render/renderer.hpp"
#include "suites.hpp"
#include "trial.hpp"
#include "venue.hpp"
#include "window.hpp"

namespace malecon {
namespace {

constexpr Tick pictures_drawn = 20;  // of the drive, evenly spaced
constexpr std::size_t parts = 5;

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
                           {.size = size_}, nullptr, canvas_.id(), size_);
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
Preparation bake(const City& city, const Options& options,
                 const std::set<std::pair<int, int>>& cells) {
    const Stopwatch stopwatch;
    std::size_t bytes = 0;
    for (const auto& [x, y] : cells) {
        const PvsCell cell = pvs_cell(city, {x, y}, options.settings.pvs_method, options.range);
        bytes += bytes_in(cell.objects, cell.ground);
    }
    return {stopwatch.seconds() * 1000, static_cast<double>(bytes)};
}

/// One method on the drive.
struct Record {
    Record(const City& city, Options options, Culling method) {
        const Tick interval = std::max(ticks_in(*options.seconds) / pictures_drawn, Tick{1});
        options.settings.culling = method;
        MeasuredRun run(city, options);
        std::set<std::pair<int, int>> cells;
        take_tour(run, city, options, [&](const Frame& frame) {
            if (frame.tick == 1) before.milliseconds = frame.culling_seconds * 1000;
            if (frame.tick == 1 || run.ticks_measured() == 0) return;
            if (const auto cell = city.pvs_scene.cell_of(frame.views.front().eye))
                cells.emplace(cell->x, cell->y);
            tested.add(static_cast<double>(frame.objects_tested));
            drawn.add(static_cast<double>(frame.objects.size()));
            cull_ms.add(frame.culling_seconds * 1000);
            if (frame.tick % interval == 0) pictures.push_back(frame);
        });
        before.bytes = static_cast<double>(run.simulation().culling_bytes());
        if (method == Culling::pvs) before = bake(city, options, cells);
    }

    Preparation before;
    Samples tested;
    Samples drawn;
    Samples cull_ms;
    std::vector<Frame> pictures;
    Samples draw_ms;
    Samples overdraw;
};

void compare_methods(const City& city, const Options& options, Results& results) {
    std::vector<Record> records;
    for (const auto& [name, method] : culling_names) records.emplace_back(city, options, method);
    // In turns, so that a slow spell of the machine's falls on all alike.
    Studio studio(city, options.size);
    for (std::size_t i = 0; i < records.front().pictures.size(); ++i)
        for (Record& record : records) {
            record.draw_ms.add(studio.milliseconds_for(record.pictures[i]));
            record.overdraw.add(studio.overdraw_of(record.pictures[i]));
        }

    Table table{"Culling the objects of " + name_of(city),
                {"method", "build_ms", "memory_mb", "tested", "drawn", "cull_ms", "cull_least_ms",
                 "cull_most_ms", "draw_ms", "overdraw"}};
    table.remark =
        "The PVS's build and memory are those of the cells on this drive.\nOverdraw is static "
        "surfaces to a pixel.";
    BarChart frames{table.title + ": a frame",
                    {"Objects drawn", "Culling (ms)", "Drawing (ms)", "Overdraw"}};
    BarChart costs{table.title + ": beforehand", {"Build (ms)", "Memory (MB)"}};
    const auto spread = [](const Samples& samples) {
        return spread_of(samples.means_of_parts(parts));
    };
    const auto exactly = [](double value) { return Spread{value, value, value}; };
    for (std::size_t i = 0; i < records.size(); ++i) {
        const auto& [before, tested, drawn, cull_ms, pictures, draw_ms, overdraw] = records[i];
        const std::string name(culling_names[i].name);
        const double megabytes = before.bytes / (1 << 20);
        table.rows.push_back({name, before.milliseconds, megabytes, tested.mean(), drawn.mean(),
                              cull_ms.mean(), spread(cull_ms).least, spread(cull_ms).most,
                              draw_ms.mean(), overdraw.mean()});
        frames.rows.push_back(
            {name,
             colours::accent,
             {spread(drawn), spread(cull_ms), spread(draw_ms), spread(overdraw)}});
        costs.rows.push_back(
            {name, colours::prism, {exactly(before.milliseconds), exactly(megabytes)}});
    }
    results.add("culling", table);
    results.plot("culling", frames);
    results.plot("culling-build", costs);
}

void compare_homes(const City& city, Options options, Results& results) {
    Table table{"Homes for the volumes, in " + name_of(city),
                {"home", "cars", "tick_ms", "least_ms", "most_ms", "p99_ms", "simulation_mb"}};
    BarChart chart{table.title, {"Tick (ms)", "The simulation's memory (MB)"}};
    options.settings.algorithm = {true, false};
    options.settings.drivers = Drivers::thesis;
    options.cars = options.cars.value_or(50'000);
    options.warmup = options.warmup.value_or(20);
    for (const auto& [name, home] : tbv_home_names) {
        options.settings.tbv.home = home;
        const Trial trial(city, options);
        table.rows.push_back({std::string(name), static_cast<double>(*options.cars),
                              trial.tick_ms.mean, trial.tick_ms.least, trial.tick_ms.most,
                              trial.p99_ms, trial.megabytes});
        chart.rows.push_back(
            {std::string(name),
             colours::asleep,
             {trial.tick_ms, {trial.megabytes, trial.megabytes, trial.megabytes}}});
    }
    results.add("homes", table);
    results.plot("homes", chart);
}

}  // namespace

void bench_culling(const Options& options, Results& results) {
    const City city = open_city(options);
    Options drive = options;
    drive.seconds = options.seconds.value_or(60);
    Options without_cars = drive;
    without_cars.cars = 0;
    compare_methods(city, without_cars, results);
    compare_homes(city, drive, results);
}

}  // namespace malecon
