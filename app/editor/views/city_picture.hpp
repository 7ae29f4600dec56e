// The perspective view's picture of the city, as a drive would draw it. It is drawn again only when
// something in it changes.
#pragma once

#include "edit/preview.hpp"
#include "editor/workbench.hpp"
#include "render/renderer.hpp"

namespace malecon {

class CityPicture {
public:
    CityPicture(Quality quality, PictureOptions options)
        : quality_(quality), options_(std::move(options)) {}

    /// Takes up the site's city, if that is another. Null if it has none.
    Renderer* renderer_for(const Site& site);
    /// The actors are as in the `moment`, or else as they start. Null if there is no city.
    const Canvas* draw(const Workbench& bench, const View& view, glm::ivec2 size,
                       const Preview::Moment* moment, bool is_from_the_seat);

private:
    Quality quality_;
    PictureOptions options_;
    std::optional<Stage> stage_;
    std::unique_ptr<Renderer> renderer_;
    std::optional<Canvas> canvas_;
    std::string drawn_;  // all that the picture depends on
};

}  // namespace malecon
