#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include "editor/editor.hpp"
#include "suites.hpp"
#include "trial.hpp"

namespace malecon {
namespace {

void push_mouse(SDL_EventType type, glm::ivec2 point) {
    SDL_Event event{.type = type};
    if (type == SDL_MOUSEMOTION)
        event.motion = {type, 0, 0, 0, SDL_BUTTON_LMASK, point.x, point.y, 0, 0};
    else
        event.button = {type, 0, 0, 0, SDL_BUTTON_LEFT, 0, 1, 0, point.x, point.y};
    SDL_PushEvent(&event);
}

void push_key(SDL_Scancode key) {
    SDL_Event event{.type = SDL_KEYDOWN};
    event.key.keysym.scancode = key;
    SDL_PushEvent(&event);
}

/// Milliseconds until a frame is on the screen for which `is_done` holds.
double wait_for(Editor& editor, const std::function<bool()>& is_done) {
    constexpr double patience = 300;  // seconds
    const Stopwatch watch;
    do {
        if (watch.seconds() > patience) throw std::runtime_error("the editor did not respond.");
        editor.show_frame();
        glFinish();
        if (!editor.bench().notice.empty()) throw InputError(editor.bench().notice);
    } while (!is_done());
    return 1000 * watch.seconds();
}

double time_a_drive(Editor& editor) {
    push_key(SDL_SCANCODE_T);
    const double ms = wait_for(editor, [&] { return editor.is_driving(); }) +
                      wait_for(editor, [] { return true; });
    push_key(SDL_SCANCODE_ESCAPE);
    wait_for(editor, [&] { return !editor.is_driving(); });
    return ms;
}

std::string any_building_of(const Site& site, std::uint64_t seed) {
    Things buildings;
    for (const Shape* shape : site.shapes())
        if (shape->kind == Shape::Kind::building) buildings.push_back(shape->thing);
    if (buildings.empty()) throw InputError("This city has no building to move.");
    return Random(seed).one_of(buildings);
}

/// Drags what is chosen, by the handle in the middle of the top view, and lets go.
void drag_it(Editor& editor, Tally& step_ms) {
    constexpr int steps = 6;
    constexpr int stride = 5;  // points
    editor.bench().viewpoint.focus =
        editor.bench().site.ground().under(editor.bench().extent().ground.centre());
    push_mouse(SDL_MOUSEMOTION, {});
    wait_for(editor, [] { return true; });
    glm::ivec2 point = editor.outlooks().front().rect().centre();
    push_mouse(SDL_MOUSEBUTTONDOWN, point);
    for (int step = 0; step < steps; ++step) {
        point.x += stride;
        push_mouse(SDL_MOUSEMOTION, point);
        step_ms.add(wait_for(editor, [&, before = editor.bench().revision] {
            return editor.bench().revision != before;
        }));
    }
    push_mouse(SDL_MOUSEBUTTONUP, point);
}

}  // namespace

void bench_editor(const BenchOptions& options, Results& results) {
    constexpr std::uint64_t buildings = 5;
    Window window = Window::on_screen(options.size);
    const Preferences preferences;
    const std::filesystem::path drafts = results.folder() / "unsaved";
    Editor editor(options.city, {}, preferences, drafts, window);
    Workbench& bench = editor.bench();
    const auto is_built = [&] { return bench.site.is_built(); };
    if (bench.project.has_lost_work())
        throw InputError(
            fmt::format("{} is left from a run that did not end. Delete it.", drafts.string()));
    wait_for(editor, is_built);

    Table table{
        "The editor",
        {"seed", "drag_mean_ms", "drag_max_ms", "rebuilt_ms", "drive_ms", "drive_at_once_ms"}};
    for (std::uint64_t seed = options.seed; seed < options.seed + buildings; ++seed) {
        bench.choose({any_building_of(bench.site, seed)});
        Tally step_ms;
        drag_it(editor, step_ms);
        const double rebuilt = wait_for(editor, is_built);
        const double drive = time_a_drive(editor);
        drag_it(editor, step_ms);
        const double at_once = time_a_drive(editor);
        table.rows.push_back(
            {static_cast<double>(seed), step_ms.mean(), step_ms.most(), rebuilt, drive, at_once});
    }
    results.add("editor", table);
    bench.project.save_as(results.folder() / "edited.town");
    std::filesystem::remove(drafts);
}

}  // namespace malecon
