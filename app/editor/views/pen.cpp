#include "pen.hpp"

#include "mesh/meshes.hpp"

namespace malecon {

Pen::Pen(const Outlook& seen, const Ground& land)
    : outlook(seen), ground(land), list(*ImGui::GetBackgroundDrawList()) {
    list.PushClipRect(im(outlook.rect().min), im(outlook.rect().max));
    list.Flags &= ~ImDrawListFlags_AntiAliasedFill;  // whose rims would show between triangles
}

Pen::~Pen() {
    list.Flags |= ImDrawListFlags_AntiAliasedFill;
    list.PopClipRect();
}

void Pen::line(glm::vec3 from, glm::vec3 to, Ink colour, float width) const {
    if (const auto ends = outlook.on_screen(from, to);
        ends && bounds_of(*ends).grown(width).overlaps(outlook.rect()))
        list.AddLine(im(ends->front()), im(ends->back()), colour, width);
}

void Pen::path(std::span<const glm::vec2> places, bool is_closed, Ink colour, float width,
               float rise) const {
    const auto at = [&](std::size_t i) {
        const glm::vec2 place = places[i % places.size()];
        return glm::vec3(place,
                         rise + (outlook.kind() == Outlook::Kind::top ? 0 : ground.at(place)));
    };
    for (std::size_t i = 1; i < places.size() + (is_closed ? 1 : 0); ++i)
        line(at(i - 1), at(i), colour, width);
}

void Pen::ring(glm::vec2 middle, float metres, Ink colour) const {
    Ring places = regular_ring(40);
    for (glm::vec2& place : places) place = middle + place * metres;
    path(places, true, colour);
}

void Pen::arrow(glm::vec2 from, glm::vec2 toward, Ink colour) const {
    if (from == toward) return;
    const glm::vec2 way =
        glm::normalize(toward - from) * 7.0f * outlook.zoom_at(ground.under(from));
    const glm::vec2 tip = from + 3.5f * way;
    path(std::array{from, tip, tip - way + left_of(way) * 0.6f, tip,
                    tip - way - left_of(way) * 0.6f},
         false, colour, 2);
}

void Pen::dot(glm::vec3 place, float radius, Ink colour) const {
    if (const auto point = outlook.on_screen(place);
        point && outlook.rect().grown(radius).contains(*point))
        list.AddCircleFilled(im(*point), radius, colour, radius < 4 ? 6 : 0);
}

void Pen::label(glm::vec3 place, const std::string& text) const {
    if (const auto point = outlook.on_screen(place);
        point && outlook.rect().contains(*point) && !text.empty())
        write_any_text(text, *point + glm::vec2(0.7f, -0.3f) * em());
}

void Pen::face(std::span<const glm::vec3> corners, Ink colour) const {
    for (const glm::vec3 corner : corners) {
        const std::optional<glm::vec2> point = outlook.on_screen(corner);
        if (!point) return list.PathClear();
        list.PathLineTo(im(*point));
    }
    list.PathFillConvex(colour);
}

}  // namespace malecon
