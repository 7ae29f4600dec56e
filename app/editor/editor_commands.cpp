// What the editor's menus do.
#include <fmt/format.h>

#include "base/output_file.hpp"
#include "editor.hpp"
#include "model_import.hpp"

namespace malecon {
namespace {

std::string names_of(std::span<const std::filesystem::path> files) {
    std::vector<std::string> names;
    for (const std::filesystem::path& file : files) names.push_back(file.filename());
    return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

std::span<const Editor::Command> Editor::commands() {
    constexpr Words file{"File", "Archivo"};
    constexpr Words edit{"Edit", "Edición"};
    constexpr Words view{"View", "Vista"};
    constexpr Words drive{"Drive", "Conducir"};
    constexpr auto both = static_cast<SDL_Keymod>(KMOD_CTRL | KMOD_SHIFT);
    static constexpr auto copy = [](Editor& editor) {
        SDL_SetClipboardText(editor.bench_->edits().copy(editor.bench_->selection).c_str());
    };
    static constexpr auto show_alone = [](Editor& editor, Outlook::Kind kind) {
        editor.alone_ = editor.alone_ == kind ? std::nullopt : std::optional(kind);
    };
    static const std::vector<Command> all{
        {file,
         {"New", "Nueva"},
         SDL_SCANCODE_N,
         KMOD_CTRL,
         [](Editor& editor) { editor.leave([&] { editor.open({.name = ""}); }); }},
        {file,
         {"New, over bahia", "Nueva, sobre bahia"},
         SDL_SCANCODE_UNKNOWN,
         KMOD_NONE,
         [](Editor& editor) { editor.leave([&] { editor.open({.name = "bahia"}); }); }},
        {file,
         {"New, over sierra", "Nueva, sobre sierra"},
         SDL_SCANCODE_UNKNOWN,
         KMOD_NONE,
         [](Editor& editor) { editor.leave([&] { editor.open({.name = "sierra"}); }); }},
        {file,
         {"Open...", "Abrir..."},
         SDL_SCANCODE_O,
         KMOD_CTRL,
         [](Editor& editor) {
             editor.leave([&] {
                 editor.dialogs_.ask_for_file(
                     say("Open a town, a scenario or a map",
                         "Abrir una ciudad, un escenario o un mapa"),
                     editor.bench_->project.path(),
                     [&](const std::filesystem::path& path) { editor.open(Source::named(path)); });
             });
         }},
        {file,
         {"Save", "Guardar"},
         SDL_SCANCODE_S,
         KMOD_CTRL,
         [](Editor& editor) { editor.save(false, [] {}); }},
        {file,
         {"Save as...", "Guardar como..."},
         SDL_SCANCODE_S,
         both,
         [](Editor& editor) { editor.save(true, [] {}); }},
        {file,
         {"Import a model...", "Importar un modelo..."},
         SDL_SCANCODE_I,
         KMOD_CTRL,
         [](Editor& editor) {
             editor.dialogs_.ask_for_file(
                 say("Import an OBJ or a glTF file", "Importar un archivo OBJ o glTF"), {},
                 std::bind_front(&Editor::import_model, &editor));
         }},
        {file,
         {"Save the palette as a style...", "Guardar la paleta como estilo..."},
         SDL_SCANCODE_UNKNOWN,
         KMOD_NONE,
         [](Editor& editor) {
             editor.dialogs_.ask_for_file(
                 say("Save a style for --style", "Guardar un estilo para --style"), "style.toml",
                 std::bind_front(&Editor::save_palette, &editor));
         }},
        {file,
         {"Quit", "Salir"},
         SDL_SCANCODE_Q,
         KMOD_CTRL,
         [](Editor& editor) { editor.leave([&] { editor.is_quitting_ = true; }); }},
        {edit,
         {"Undo", "Deshacer"},
         SDL_SCANCODE_Z,
         KMOD_CTRL,
         [](Editor& editor) { editor.bench_->undo(); }},
        {edit,
         {"Redo", "Rehacer"},
         SDL_SCANCODE_Y,
         KMOD_CTRL,
         [](Editor& editor) { editor.bench_->redo(); }},
        {edit,
         {"Cut", "Cortar"},
         SDL_SCANCODE_X,
         KMOD_CTRL,
         [](Editor& editor) {
             copy(editor);
             editor.bench_->grip.clear();
             editor.bench_->erase_selection();
         }},
        {edit, {"Copy", "Copiar"}, SDL_SCANCODE_C, KMOD_CTRL, copy},
        {edit,
         {"Paste", "Pegar"},
         SDL_SCANCODE_V,
         KMOD_CTRL,
         [](Editor& editor) {
             const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(),
                                                                   SDL_free);
             editor.bench_->choose(editor.bench_->edits().paste(text.get(), editor.cursor()));
             editor.bench_->commit();
         }},
        {edit,
         {"Delete", "Eliminar"},
         SDL_SCANCODE_DELETE,
         KMOD_NONE,
         [](Editor& editor) { editor.bench_->erase_selection(); }},
        {view,
         {"Top alone, or all four", "Solo planta, o las cuatro"},
         SDL_SCANCODE_1,
         KMOD_NONE,
         [](Editor& editor) { show_alone(editor, Outlook::Kind::top); }},
        {view,
         {"Perspective alone", "Solo perspectiva"},
         SDL_SCANCODE_2,
         KMOD_NONE,
         [](Editor& editor) { show_alone(editor, Outlook::Kind::perspective); }},
        {view,
         {"Front alone", "Solo frente"},
         SDL_SCANCODE_3,
         KMOD_NONE,
         [](Editor& editor) { show_alone(editor, Outlook::Kind::front); }},
        {view,
         {"Side alone", "Solo lado"},
         SDL_SCANCODE_4,
         KMOD_NONE,
         [](Editor& editor) { show_alone(editor, Outlook::Kind::side); }},
        {view,
         {"Show what is chosen, or all", "Mostrar lo elegido, o todo"},
         SDL_SCANCODE_F,
         KMOD_NONE,
         [](Editor& editor) {
             editor.bench_->look_at_selection(editor.outlooks_.at(0).rect().size().y);
         }},
        {view,
         {"Put sight away", "Quitar la visión"},
         SDL_SCANCODE_I,
         KMOD_SHIFT,
         [](Editor& editor) { editor.bench_->aim_sight({}); }},
        {drive,
         {"From the cursor", "Desde el cursor"},
         SDL_SCANCODE_T,
         KMOD_NONE,
         [](Editor& editor) { editor.start_drive(editor.cursor()); }},
        {drive,
         {"The scenario", "El escenario"},
         SDL_SCANCODE_F5,
         KMOD_NONE,
         [](Editor& editor) { editor.start_drive({}); }},
    };
    return all;
}

void Editor::open(const Source& source) {
    auto bench = std::make_unique<Workbench>(source, drafts_);
    timeline_ = std::make_unique<TimelinePanel>();
    pointer_ = std::make_unique<Pointer>(*bench);
    bench_ = std::move(bench);
    if (!bench_->project.has_lost_work()) return;
    dialogs_.ask(
        say("There is work that was not saved when this was last open.",
            "Hay trabajo que no se guardó la última vez que se abrió esto."),
        {{say("Recover it", "Recuperarlo"),
          [this] {
              bench_->project.recover();
              bench_->commit();
          }},
         {say("Throw it away", "Descartarlo"), [this] { bench_->project.forget_unsaved(); }},
         {say("Quit, and keep it", "Salir y conservarlo"), [this] { is_quitting_ = true; }}});
}

void Editor::leave(const std::function<void()>& then) {
    pointer_->cancel();
    if (bench_->is_changing()) bench_->commit();
    if (bench_->project.is_saved()) return then();
    dialogs_.ask(say("Save your changes first?", "¿Guardar antes los cambios?"),
                 {{say("Save", "Guardar"), [this, then] { save(false, then); }},
                  {say("Throw them away", "Descartarlos"),
                   [this, then] {
                       bench_->project.forget_unsaved();
                       then();
                   }},
                  {say("Cancel", "Cancelar"), [] {}}});
}

void Editor::save(bool asks_for_name, const std::function<void()>& then) {
    const auto report = [this, then](std::span<const std::filesystem::path> kept) {
        bench_->notice = bench_->site.problems().empty()
                             ? say("Saved.", "Guardado.")
                             : say("Saved, with the problems that are listed below.",
                                   "Guardado, con los problemas que se listan abajo.");
        if (!kept.empty())
            bench_->notice += fmt::format(" {} {}",
                                          say("What was there, with any comments, is kept as",
                                              "Lo que había, con sus comentarios, queda como"),
                                          names_of(kept));
        then();
    };
    Project& project = bench_->project;
    if (!asks_for_name && !project.path().empty())
        return replace(project.files_in_the_way(),
                       [this, report] { report(bench_->project.save()); });
    dialogs_.ask_for_file(say("Save as NAME.town, and any scenario as NAME.toml",
                              "Guardar como NOMBRE.town, y el escenario como NOMBRE.toml"),
                          project.path().empty() ? "my.town" : project.path(),
                          [this, report](const std::filesystem::path& path) {
                              replace(bench_->project.files_in_the_way(path), [this, report, path] {
                                  report(bench_->project.save_as(path));
                              });
                          });
}

void Editor::replace(std::vector<std::filesystem::path> files, const std::function<void()>& write) {
    std::erase_if(files, [](const std::filesystem::path& file) {
        std::error_code unheeded;
        return !std::filesystem::exists(file, unheeded);
    });
    if (files.empty()) return write();
    dialogs_.ask(fmt::format("{} {}?", say("Replace", "¿Reemplazar"), names_of(files)),
                 {{say("Replace", "Reemplazar"), write}, {say("Cancel", "Cancelar"), [] {}}});
}

void Editor::import_model(const std::filesystem::path& path) {
    Edits edits = bench_->edits();
    bench_->choose(
        {add_object(edits, path.stem(), Value::array({part_from(path)}), glm::round(cursor()))});
    bench_->commit();
}

void Editor::save_palette(const std::filesystem::path& path) {
    Value style = bench_->project.document().at("town").value("style", Value::object());
    if (!style.is_object()) style = {{"base", style}};
    if (const std::optional<std::string>& usual = bench_->site.usual_style();
        usual && !style.contains("base"))
        style["base"] = *usual;
    style["format"] = 1;
    replace({path},
            [path, text = write_toml(style, "/town/style").text] { replace_file(path, text); });
}

void Editor::start_drive(std::optional<glm::vec2> from) {
    pointer_->cancel();
    timeline_->rest();
    bench_->build(true);
    drive_ = std::make_unique<TestDrive>(*bench_, from, preferences_);
}

/// Each press goes one step back.
void Editor::escape() {
    if (pointer_->cancel() || std::exchange(bench_->tool, Tool::select) != Tool::select) return;
    bench_->opened.empty() ? bench_->choose({}) : bench_->open_or_close();
}

}  // namespace malecon
