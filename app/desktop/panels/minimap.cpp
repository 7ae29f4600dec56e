#include "minimap.hpp"

#include <algorithm>

#include "city/city.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

constexpr std::size_t most_dots = 3000;  // of cars that are not drawn; more are thinned out

class MapPainter {
public:
    /// With `up` toward the top, the area's centre at `middle` on the screen, and `scale` points to
    /// a metre.
    MapPainter(const Rect& area, glm::vec2 up, glm::vec2 middle, float scale)
        : list_(*ImGui::GetWindowDrawList()),
          area_(area),
          up_(up),
          middle_(middle),
          scale_(scale) {}

    void roads(const City& city) {
        city.road_index.for_each_in(area_, [&](std::uint32_t index) {
            const Road& road = city.network.road(RoadId{index});
            glm::vec2 last = road.centre.front();
            list_.PathLineTo(at(last));
            for (const glm::vec2 point : road.centre)
                if (constexpr float detail = 4; glm::distance(point, last) * scale_ > detail)
                    list_.PathLineTo(at(last = point));
            list_.PathLineTo(at(road.centre.back()));
            list_.PathStroke(ink(0x4a5766), ImDrawFlags_None,
                             std::max(road.width() * scale_, 1.0f));
        });
    }

    void sight(const Survey& survey) {
        for (const Rect& ground : survey.visible_ground)
            if (const std::array corners = ground.corners(); ground.overlaps(area_)) {
                list_.PrimReserve(6, 4);  // with no smoothing, which would show the seams
                const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
                list_.PrimQuadUV(at(corners[0]), at(corners[1]), at(corners[2]), at(corners[3]),
                                 white, white, white, white, ink(colours::sight, 90));
            }
        for (const Ring& frustum : survey.frustums) {
            for (const glm::vec2 corner : frustum) list_.PathLineTo(at(corner));
            list_.PathStroke(ink(colours::sight, 190), ImDrawFlags_Closed);
        }
    }

    void dots(std::span<const Survey::Car> cars, float size) {
        const std::size_t stride = 1 + cars.size() / most_dots;
        for (const Survey::Car& car : cars) {
            const CarState state = state_of(car.reason);
            if (state != CarState::drawn && index_of(car.id) % stride != 0) continue;
            const glm::vec2 middle = vec(at(car.pose.position));
            const float half = size * (state == CarState::drawn ? 2.0f : 1.5f);
            list_.AddRectFilled(im(middle - half), im(middle + half), ink(colours::of(state)));
        }
    }

    void relocations(const Survey& survey, Tick now) {
        for (const glm::vec2 point : survey.relocation_points)
            list_.AddCircle(at(point), 5, ink(colours::relocation), 12, 1.5f);
        for (const Relocation& move : survey.relocations) {
            const float age = static_cast<float>(now - move.tick) * tick_seconds;
            const auto alpha = static_cast<std::uint32_t>(200 * std::max(1 - age / 2, 0.0f));
            list_.AddLine(at(move.from), at(move.to), ink(colours::relocation, alpha / 2));
            list_.AddCircleFilled(at(move.to), 3 + 3 * age, ink(colours::relocation, alpha), 12);
        }
    }

    void driver(const View& view) {
        const glm::vec2 eye = view.eye;
        const glm::vec2 ahead = glm::normalize(glm::vec2(view.forward)) * 7.0f / scale_;
        const glm::vec2 aside = left_of(ahead) * 0.65f;
        list_.AddTriangleFilled(at(eye + ahead), at(eye - ahead * 0.6f - aside),
                                at(eye - ahead * 0.6f + aside), ink(colours::text));
    }

private:
    ImVec2 at(glm::vec2 place) const {
        const glm::vec2 offset = (place - area_.centre()) * scale_;
        return im(middle_ - glm::vec2(cross(up_, offset), glm::dot(up_, offset)));
    }

    ImDrawList& list_;
    Rect area_;
    glm::vec2 up_;
    glm::vec2 middle_;
    float scale_;
};

void show_legend() {
    for (const auto& [colour, words] :
         {std::pair{colours::sight,
                    say("Ground where a car may be seen", "Suelo donde puede verse un auto")},
          {colours::drawn, say("Cars drawn", "Autos dibujados")},
          {colours::awake, say("Awake, but hidden", "Despiertos, pero ocultos")},
          {colours::asleep, say("Asleep", "Dormidos")},
          {colours::relocation, say("Relocations and their points", "Reubicaciones y sus puntos")},
          {colours::faint, say("The wheel zooms", "La rueda acerca y aleja")}})
        ImGui::TextColored(ImColor(ink(colour)), "%s", words);
}

}  // namespace

void Minimap::show(const Session& session) {
    const float side = 12.5f * em();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em() / 4, em() / 4});
    begin_panel("Minimap", {1, 1});
    ImGui::PopStyleVar();
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::Dummy({side, side});
    if (ImGui::IsItemHovered()) {
        radius_ = std::clamp(radius_ * std::pow(0.8f, ImGui::GetIO().MouseWheel), 80.0f, 1500.0f);
        ImGui::BeginTooltip();
        show_legend();
        ImGui::EndTooltip();
    }

    const Pose& pose = session.driver().car.pose;
    const glm::vec2 up = pose.forward();
    const Rect area = Rect::around(glm::vec2(pose.position) + up * radius_ / 2.0f,
                                   radius_ * (std::abs(up.x) + std::abs(up.y)));
    const Survey survey = session.survey(area);
    ImGui::PushClipRect(im(corner), im(corner + side), true);
    MapPainter painter(area, up, corner + side / 2, side / 2 / radius_);
    painter.roads(session.city());
    painter.sight(survey);
    painter.dots(survey.people, 0.4f);
    painter.dots(survey.cars, 1);
    painter.relocations(survey, session.frame().tick);
    painter.driver(session.frame().views.front());
    ImGui::PopClipRect();
    ImGui::End();
}

}  // namespace malecon
