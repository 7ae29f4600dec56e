#include "editor.hpp"

#include <fmt/format.h>

#include "editor/panels/side_panels.hpp"
#include "editor/panels/words.hpp"
#include "editor/views/marks.hpp"
#include "import/endings.hpp"
#include "render/models/gltf.hpp"
#include "text/failure.hpp"

namespace malecon {
namespace {

constexpr int settling = 4;  // frames that the panels need to follow an event

/// Fixed to a part of the screen. ImGui::End ends it.
void begin_docked(const char* name, glm::vec2 from, glm::vec2 to, ImGuiWindowFlags more = 0) {
    ImGui::SetNextWindowPos(im(from + 2.0f));
    ImGui::SetNextWindowSize(im(to - from - 4.0f));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | more);
}

std::string name_of_key(SDL_Scancode key, SDL_Keymod held) {
    return fmt::format("{}{}{}", (held & KMOD_CTRL) != 0 ? "Ctrl+" : "",
                       (held & KMOD_SHIFT) != 0 ? "Shift+" : "", SDL_GetScancodeName(key));
}

bool is_to_save(const SDL_Keysym& key) { return key.sym == SDLK_s && (key.mod & KMOD_CTRL) != 0; }

void show_problems(Workbench& bench) {
    for (int number = 0; const auto& [words, thing, place] : bench.problems()) {
        const std::string text =
            fmt::format("{}{}{}##{}", label_of(bench.project.document(), thing),
                        thing.empty() ? "" : ": ", say(words), number++);
        if (!ImGui::Selectable(text.c_str())) continue;
        if (!thing.empty()) bench.choose({thing});
        if (place) bench.viewpoint.focus = bench.site.ground().under(*place);
    }
}

}  // namespace

Editor::Editor(const Source& source, const PictureOptions& picture, const Preferences& preferences,
               std::filesystem::path drafts, Window& window)
    : preferences_(preferences),
      drafts_(std::move(drafts)),
      window_(window),
      gui_(window, Gui::Redraw::always),
      picture_(picture.quality.value_or(preferences.quality.value_or(quality_for_this_machine())),
               picture),
      frames_owed_(settling) {
    SDL_SetHint(SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS,
                "3");  // or quick clicks nearby would end a line
    speak(preferences.language.value_or(language_of_locale()));
    open(source);
}

void Editor::show_frame() {
    constexpr int idle_ms = 20;
    if (drive_ && !drive_->show_frame(*picture_.renderer_for(bench_->site), gui_, window_)) {
        drive_.reset();
        frames_owed_ = settling;
    }
    if (!drive_) {
        if (frames_owed_ == 0) SDL_WaitEventTimeout(nullptr, idle_ms);
        handle_events();
    }
    if (!drive_) {
        pointer_->follow();
        if (!pointer_->is_dragging() && bench_->build()) frames_owed_ = settling;
        if (frames_owed_ == 0 && !timeline_->is_busy()) return;
        frames_owed_ = std::max(frames_owed_ - 1, 0);
        show_panels();
    }
    const char* state = bench_->site.is_built() ? "" : say(" - building", " - construyendo");
    window_.set_title(fmt::format(
        "{}{} - {}{}",
        bench_->project.name().empty() ? say("untitled", "sin título") : bench_->project.name(),
        bench_->project.is_saved() ? "" : " *", say("Malecón editor", "Editor de Malecón"),
        drive_ ? say(" - driving", " - conduciendo") : state));
    window_.show_picture();
    if (asked_for_) attempt(std::exchange(asked_for_, nullptr));
}

void Editor::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        bench_->project.draft.revert();
        bench_->commit();
        bench_->notice = message_of(error);
    }
    frames_owed_ = settling;
}

/// Dear ImGui sees only how things stand at each frame, so a frame ends with each press or release.
void Editor::handle_events() {
    for (SDL_Event event; !drive_ && SDL_PollEvent(&event) != 0;) {
        frames_owed_ = settling;
        const bool is_free =
            !dialogs_.is_open() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
        const bool is_typed = gui_.takes(event);
        attempt([&] {
            pointer_->handle(event, outlooks_, is_free);
            if (event.type == SDL_QUIT) leave([this] { is_quitting_ = true; });
            if (event.type == SDL_KEYDOWN && is_free && (!is_typed || is_to_save(event.key.keysym)))
                handle_key(event.key.keysym);
            if (event.type != SDL_DROPFILE) return;
            const std::unique_ptr<char, decltype(&SDL_free)> name(event.drop.file, SDL_free);
            const std::filesystem::path path = name.get();
            is_gltf(path) || has_ending(path, ".obj")
                ? import_model(path)
                : leave([this, path] { open(Source::named(path)); });
        });
        const bool is_a_press = event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN ||
                                event.type == SDL_MOUSEBUTTONUP;
        if (is_a_press && (!is_free || is_typed || !pointer_->spot())) break;
    }
}

void Editor::handle_key(const SDL_Keysym& key) {
    const auto is_held = [&](int keys, SDL_Keymod some) { return (keys & some) != 0; };
    if (key.scancode == SDL_SCANCODE_ESCAPE) return escape();
    if (key.scancode == SDL_SCANCODE_RETURN || key.scancode == SDL_SCANCODE_KP_ENTER)
        pointer_->finish();
    if ((key.scancode == SDL_SCANCODE_BACKSPACE && pointer_->drop_last_point()) ||
        pointer_->is_dragging())
        return;
    // Letters go by what is written on them, as in other programs' menus.
    const auto is_it = [&](SDL_Scancode code) {
        const bool is_a_letter = code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z &&
                                 key.sym >= SDLK_a && key.sym <= SDLK_z;
        return is_a_letter ? key.sym - SDLK_a == code - SDL_SCANCODE_A : key.scancode == code;
    };
    for (const Command& command : commands())
        if (is_it(command.key) && is_held(key.mod, KMOD_CTRL) == is_held(command.held, KMOD_CTRL) &&
            is_held(key.mod, KMOD_SHIFT) == is_held(command.held, KMOD_SHIFT))
            return command.action(*this);
    for (std::uint8_t i = 0; i < tool_count; ++i)
        if (is_it(words_for(Tool{i}).key) && !is_held(key.mod, KMOD_CTRL)) take_up(Tool{i});
}

/// Any line that is still being drawn ends there.
void Editor::take_up(Tool tool) {
    bench_->notice.clear();
    pointer_->finish();
    bench_->tool = tool;
}

void Editor::lay_out() {
    middle_ = {glm::vec2(10.5f, 5.9f) * em(), screen() - glm::vec2(19, 8.6f) * em()};
    middle_.max = glm::max(middle_.max, middle_.min + em());
    outlooks_.clear();
    if (alone_) outlooks_.emplace_back(*alone_, middle_, bench_->viewpoint);
    // The two upright views are the less used, and the lower.
    const glm::vec2 cross = glm::round(middle_.min + middle_.size() * glm::vec2(0.5f, 0.68f));
    for (std::uint8_t i = 0; i < 4 && !alone_; ++i) {
        const glm::bvec2 is_beyond(i % 2 == 1, i / 2 == 1);
        outlooks_.emplace_back(Outlook::Kind{i},
                               Rect{glm::mix(middle_.min, cross + 1.0f, is_beyond),
                                    glm::mix(cross - 1.0f, middle_.max, is_beyond)},
                               bench_->viewpoint);
    }
}

void Editor::show_panels() {
    const Canvas* canvas = nullptr;
    glm::ivec2 corner{};  // in pixels, from the bottom left
    if (!outlooks_.empty()) lay_out();
    for (const Outlook& outlook : outlooks_) {
        if (outlook.kind() != Outlook::Kind::perspective) continue;
        const glm::vec2 density = vec(ImGui::GetIO().DisplayFramebufferScale);
        corner = glm::vec2(outlook.rect().min.x, screen().y - outlook.rect().max.y) * density;
        canvas = picture_.draw(*bench_, outlook.view(), outlook.rect().size() * density,
                               timeline_->moment(), timeline_->is_from_the_seat());
    }
    gui_.interact([&] {
        lay_out();
        begin_docked("Tools", {}, {screen().x, middle_.min.y},
                     ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
        show_toolbar();
        ImGui::End();
        begin_docked("Things", {0, middle_.min.y}, {middle_.min.x, screen().y});
        show_list(*bench_, outlooks_.front().rect().size().y);
        ImGui::End();
        begin_docked("Inspector", {middle_.max.x, middle_.min.y}, screen());
        show_inspector(*bench_);
        ImGui::End();
        begin_docked("Bottom", {middle_.min.x, middle_.max.y}, {middle_.max.x, screen().y});
        show_bottom();
        ImGui::End();
        show_views();
        if (std::function<void()> answer = dialogs_.show()) asked_for_ = std::move(answer);
        if (bench_->is_changing() && !pointer_->is_dragging() && !ImGui::IsAnyItemActive())
            bench_->commit();
    });
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    resume_drawing({.size = window_.size()});
    glClearColor(0.04f, 0.05f, 0.07f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (canvas != nullptr) canvas->show_at(corner);
    gui_.draw();
}

void Editor::show_views() {
    constexpr std::array<Words, 4> names{{{"1 Top", "1 Planta"},
                                          {"2 Perspective", "2 Perspectiva"},
                                          {"3 Front", "3 Frente"},
                                          {"4 Side", "4 Lado"}}};
    for (const Outlook& outlook : outlooks_) {
        const Pen pen(outlook, bench_->site.ground());
        const auto [least, most] = outlook.rect();
        const bool is_perspective = outlook.kind() == Outlook::Kind::perspective;
        if (!is_perspective || !bench_->site.stage())
            pen.list.AddRectFilled(im(least), im(most), ink(0x1b2530));
        if (!is_perspective || !timeline_->is_from_the_seat()) {
            drawings_.draw(pen, bench_->site);
            draw_marks(pen, *bench_, *pointer_, timeline_->moment());
        }
        write_any_text(say(names.at(index_of(outlook.kind()))),
                       least + glm::vec2(0.5f, 1.4f) * em());
        if (&outlook == outlooks_.data() && !bench_->site.map().credit.empty())
            write_any_text(bench_->site.map().credit, {least.x + em() / 2, most.y - em() / 4});
    }
}

void Editor::show_toolbar() {
    ImGui::BeginMenuBar();
    for (auto first = commands().begin(); first != commands().end();) {
        const auto end = std::find_if(first, commands().end(), [&](const Command& one) {
            return std::string_view(one.menu.english) != first->menu.english;
        });
        if (ImGui::BeginMenu(say(first->menu))) {
            for (const Command& command : std::span(first, end))
                if (ImGui::MenuItem(say(command.name),
                                    name_of_key(command.key, command.held).c_str()))
                    asked_for_ = [this, &command] { command.action(*this); };
            ImGui::EndMenu();
        }
        first = end;
    }
    ImGui::SetNextItemWidth(7 * em());
    if (ImGui::BeginCombo("##grid",
                          fmt::format("{} {} m", say("Snap", "Paso"), bench_->grid).c_str())) {
        for (const float metres : {0.0f, 0.1f, 0.5f, 1.0f, 5.0f, 10.0f})
            if (ImGui::Selectable(fmt::format("{} m", metres).c_str(), metres == bench_->grid))
                bench_->grid = metres;
        ImGui::EndCombo();
    }
    const bool has_notice = !bench_->notice.empty();
    ImGui::TextColored(ImColor(ink(has_notice ? colours::awake : colours::faint)), "%s",
                       has_notice ? bench_->notice.c_str() : say(words_for(bench_->tool).hint));
    if (has_notice) explain({bench_->notice.c_str(), bench_->notice.c_str()});
    ImGui::EndMenuBar();

    for (std::uint8_t i = 0; i < tool_count; ++i) {
        const Tool tool{i};
        const auto& [name, hint, key] = words_for(tool);
        if (i > 0 && tool != Tool::start)
            ImGui::SameLine(0, tool == Tool::road || tool == Tool::box || tool == Tool::sight
                                   ? em()
                                   : em() / 4);
        ImGui::PushStyleColor(ImGuiCol_Button, tool == bench_->tool ? ink(colours::accent, 150)
                                                                    : ink(colours::faint, 50));
        if (ImGui::Button(say(name))) asked_for_ = [this, tool] { take_up(tool); };
        ImGui::PopStyleColor();
        const std::string tip = fmt::format("{}  {}", say(hint), SDL_GetScancodeName(key));
        explain({tip.c_str(), tip.c_str()});
        if (tool != Tool::paint) continue;
        ImGui::SameLine(0, em() / 4);
        if (ImVec4 colour = ImColor(ink(bench_->paint));
            ImGui::ColorEdit3("##paint", &colour.x, ImGuiColorEditFlags_NoInputs)) {
            const glm::u8vec3 rgb = glm::round(255.0f * glm::vec3(colour.x, colour.y, colour.z));
            bench_->paint = {rgb.r, rgb.g, rgb.b};
        }
    }
}

void Editor::show_bottom() {
    ImGui::BeginTabBar("Tabs");
    if (ImGui::BeginTabItem(fmt::format("{} ({})###Problems", say("Problems", "Problemas"),
                                        bench_->site.problems().size())
                                .c_str())) {
        show_problems(*bench_);
        ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem(say("Timeline###Timeline", "Línea de tiempo###Timeline"))) {
        timeline_->show(*bench_);
        ImGui::EndTabItem();
    } else {
        timeline_->rest();
    }
    ImGui::EndTabBar();
}

}  // namespace malecon
