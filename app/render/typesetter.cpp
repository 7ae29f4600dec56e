#include "typesetter.hpp"

#include <fmt/format.h>
#include <pango/pangocairo.h>

#include <algorithm>

namespace malecon {
namespace {

template <class Thing, class Release>
auto owned(Thing* thing, Release release) {
    return std::unique_ptr<Thing, Release>(thing, release);
}

Typesetter::Print set_in_type(PangoContext* context, const std::string& text,
                              const Typesetter::Form& form) {
    constexpr std::size_t longest = 2000;  // bytes
    constexpr int highest = 2048;          // pixels
    constexpr int margin = 2;
    const auto layout = owned(pango_layout_new(context), g_object_unref);
    const auto font = owned(
        pango_font_description_from_string(
            fmt::format("Lato {} {}px", form.is_bold ? "Bold" : "Medium", form.pixels).c_str()),
        pango_font_description_free);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_text(
        layout.get(), owned(g_utf8_make_valid(text.substr(0, longest).c_str(), -1), g_free).get(),
        -1);
    pango_layout_set_width(layout.get(), form.widest * PANGO_SCALE);
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    if (!form.wraps) {
        pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
        pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
    }
    PangoRectangle box{};
    pango_layout_get_pixel_extents(layout.get(), nullptr, &box);

    Typesetter::Print print{.size = {box.width + 2 * margin, std::clamp(box.height, 1, highest)}};
    const auto surface =
        owned(cairo_image_surface_create(CAIRO_FORMAT_A8, print.size.x, print.size.y),
              cairo_surface_destroy);
    const auto pen = owned(cairo_create(surface.get()), cairo_destroy);
    cairo_move_to(pen.get(), margin - box.x, 0);
    pango_cairo_show_layout(pen.get(), layout.get());
    cairo_surface_flush(surface.get());

    glBindTexture(GL_TEXTURE_2D, print.texture.id());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, cairo_image_surface_get_stride(surface.get()));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, print.size.x, print.size.y, 0, GL_RED, GL_UNSIGNED_BYTE,
                 cairo_image_surface_get_data(surface.get()));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    filter_linearly();
    constexpr std::array<GLint, 4> in_alpha{GL_ONE, GL_ONE, GL_ONE, GL_RED};
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, in_alpha.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return print;
}

}  // namespace

Typesetter::Typesetter()
    : context_(pango_font_map_create_context(pango_cairo_font_map_get_default()), g_object_unref) {
    print("Aa", {.pixels = 16});  // the first words take long, as fonts are looked for
}

const Typesetter::Print& Typesetter::print(const std::string& text, const Form& form) {
    auto found = kept_.find({text, form});
    if (found == kept_.end())
        found = kept_.emplace(std::pair(text, form), Kept{set_in_type(context_.get(), text, form)})
                    .first;
    found->second.is_in_use = true;
    return found->second.print;
}

void Typesetter::tidy() {
    constexpr std::size_t many = 500;
    if (kept_.size() < many) return;
    std::erase_if(kept_, [](const auto& one) { return !one.second.is_in_use; });
    for (auto& [words, kept] : kept_) kept.is_in_use = false;
}

}  // namespace malecon
