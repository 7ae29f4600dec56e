// The plots of a drive, as shapes that the window and the report each draw in their own way.
#pragma once

#include "study/results.hpp"

namespace malecon {

/// Places are from its top left, in units of which a line of text is 12 high.
struct Plot {
    struct Stroke {
        std::vector<glm::vec2> points;
        std::uint32_t rgb;
        float width;
        float opacity = 1;
    };
    struct Dot {
        glm::vec2 place;
        std::uint32_t rgb;
        std::string title;  // shown when it is pointed at
        float radius = 4.5f;
    };
    struct Label {
        glm::vec2 place;
        float anchor;  // the part of the text that goes there: 0 its start, 0.5 or 1 its end
        std::string text;
    };

    glm::vec2 size;
    std::vector<Stroke> strokes{};
    std::vector<Dot> dots{};
    std::vector<Label> labels{};
};

/// North is up.
Plot route_figure(const DriveResults& results, glm::vec2 size);
/// Against time, with the limit.
Plot speed_figure(const DriveResults& results, glm::vec2 size);
/// The colours of those two.
Plot key_figure(float width);

struct Group {
    std::string name;
    std::vector<std::pair<std::string, double>> values;  // each with whose it is; none below 0
};
/// A row of dots for each group, and their mean.
Plot dot_figure(std::span<const Group> groups, float width);

}  // namespace malecon
