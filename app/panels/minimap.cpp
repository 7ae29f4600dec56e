#include "minimap.hpp"

#include <algorithm>

#include "theme.hpp"

namespace malecon {
namespace {

constexpr float side = 250;              // pixels
constexpr std::size_t most_dots = 3000;  // of cars that are not drawn; more are thinned out

class MapPainter {
public:
    MapPainter(const Rect& area, glm::vec2 corner)
        : list_(*ImGui::GetWindowDrawList()), area_(area), corner_(corner) {}

    void roads(const City& city) {
        city.road_index.for_each_in(area_, [&](std::uint32_t index) {
            const Road& road = city.network.road(RoadId{index});
            for (const glm::vec3 point : road.centre) list_.PathLineTo(at(point));
            list_.PathStroke(ink(0x4a5766), ImDrawFlags_None,
                             std::max(road.width() * scale(), 1.0f));
        });
    }

    void sight(const Survey& survey) {
        for (const Rect& ground : survey.visible_ground)
            if (ground.overlaps(area_))
                list_.AddRectFilled(at(ground.min), at(ground.max), ink(colours::sight, 90));
        for (const Ring& frustum : survey.frustums) {
            for (const glm::vec2 corner : frustum) list_.PathLineTo(at(corner));
            list_.PathStroke(ink(colours::sight, 190), ImDrawFlags_Closed);
        }
    }

    void cars(const Survey& survey) {
        const std::size_t stride = 1 + survey.cars.size() / most_dots;
        for (const Survey::Car& car : survey.cars) {
            const CarState state = state_of(car.reason);
            if (state != CarState::drawn && index_of(car.id) % stride != 0) continue;
            const glm::vec2 middle = vec(at(car.pose.position));
            const float half = state == CarState::drawn ? 2.0f : 1.5f;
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
        const glm::vec2 ahead = glm::normalize(glm::vec2(view.forward)) * 7.0f / scale();
        const glm::vec2 aside = left_of(ahead) * 0.65f;
        list_.AddTriangleFilled(at(eye + ahead), at(eye - ahead * 0.6f - aside),
                                at(eye - ahead * 0.6f + aside), ink(colours::text));
    }

private:
    float scale() const { return side / area_.size().x; }
    ImVec2 at(glm::vec2 place) const {
        return im(corner_ + glm::vec2(place.x - area_.min.x, area_.max.y - place.y) * scale());
    }

    ImDrawList& list_;
    Rect area_;
    glm::vec2 corner_;
};

void show_legend() {
    ImGui::PushFont(font(Font::small));
    for (const auto& [colour, word] : {std::pair{colours::sight, "visible"},
                                       {colours::drawn, "drawn"},
                                       {colours::awake, "awake"},
                                       {colours::asleep, "asleep"},
                                       {colours::relocation, "relocation"}}) {
        ImGui::TextColored(ImColor(ink(colour)), "%s", word);
        ImGui::SameLine();
    }
    ImGui::PopFont();
}

}  // namespace

void Minimap::show(const Drive& drive) {
    begin_panel("Minimap", {1, 1});
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::Dummy({side, side});
    if (ImGui::IsItemHovered())
        radius_ = std::clamp(radius_ * std::pow(0.8f, ImGui::GetIO().MouseWheel), 80.0f, 1500.0f);

    const View& view = drive.frame().views.front();
    const Rect area = Rect::around(view.eye, radius_);
    const Survey survey = drive.run().simulation().survey(area);
    ImGui::PushClipRect(im(corner), im(corner + side), true);
    MapPainter painter(area, corner);
    painter.roads(drive.city());
    painter.sight(survey);
    painter.cars(survey);
    painter.relocations(survey, drive.frame().tick);
    painter.driver(view);
    ImGui::PopClipRect();
    show_legend();
    ImGui::End();
}

}  // namespace malecon
