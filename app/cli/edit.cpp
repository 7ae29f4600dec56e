#include "commands.hpp"
#include "editor/editor.hpp"
#include "stored_preferences.hpp"

namespace malecon {

void edit_in(Window& window, const Source& source, const PictureOptions& picture) {
    const Preferences preferences = stored_preferences().value_or(Preferences());
    Editor editor(source, picture, preferences, preferences_path().parent_path() / "unsaved",
                  window);
    while (!editor.is_over()) editor.show_frame();
}

Report edit(const Request& request) {
    Window window = Window::on_screen(request.picture.size);
    if (!Window::has_display())
        throw std::runtime_error("there is no display to open the editor on.");
    window.keep_to_refresh_rate();
    edit_in(window, request.source, request.picture);
    return {};
}

}  // namespace malecon
