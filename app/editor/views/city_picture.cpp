#include "city_picture.hpp"

#include "base/bytes.hpp"
#include "session/stage_parts.hpp"

namespace malecon {
namespace {

Preview::Moment first_moment_of(const Stage& stage) {
    const Scenario& scenario = *stage.parts().scenario;
    Preview::Moment moment{{.pose = scenario.start}, {}};
    for (const Actor& actor : scenario.actors) {
        std::vector<Car>& others = actor.look.is_prop() ? moment.props : moment.people;
        (actor.look.is_vehicle() ? moment.cars : others)
            .push_back({.pose = start_of(actor, stage.city()), .look = actor.look});
    }
    return moment;
}

std::string key_of(const Picture& picture, glm::ivec2 size) {
    Writer out;
    const auto add = [&](glm::vec3 point) {
        for (const float number : {point.x, point.y, point.z}) out(number);
    };
    add(picture.views.front().eye);
    add(picture.views.front().forward);
    add({size, picture.hour});
    for (const std::span<const Car> some :
         {picture.cars, picture.people, picture.props,
          picture.player ? std::span(&picture.player->car, 1) : std::span<const Car>()})
        for (const Car& car : some) {
            add(car.pose.position);
            add({car.pose.heading, car.look.model, car.look.paint});
        }
    for (const ObjectId object : picture.objects) out(object);
    for (const SkyKey& key : *picture.sky)
        for (const auto [red, green, blue] :
             {key.sunlight, key.skylight, key.zenith, key.horizon, key.glow})
            add(glm::vec3(red, green, blue) + key.haze);
    return std::move(out.bytes);
}

}  // namespace

Renderer* CityPicture::renderer_for(const Site& site) {
    if (!site.stage()) return nullptr;
    if (stage_ && &stage_->city() == &site.stage()->city()) return renderer_.get();
    renderer_ = renderer_ ? std::make_unique<Renderer>(site.stage()->city(), std::move(*renderer_))
                          : std::make_unique<Renderer>(site.stage()->city(), quality_,
                                                       options_.models, options_.horizon);
    stage_ = site.stage();
    drawn_.clear();
    return renderer_.get();
}

const Canvas* CityPicture::draw(const Workbench& bench, const View& view, glm::ivec2 size,
                                const Preview::Moment* moment, bool is_from_the_seat) {
    const Site& site = bench.site;
    Renderer* renderer = renderer_for(site);
    if (renderer == nullptr) return nullptr;
    const City& city = site.stage()->city();
    std::optional<Preview::Moment> first;
    if (moment == nullptr && site.played())
        moment = &first.emplace(first_moment_of(*site.played()));

    Picture picture{.views = {view},
                    .objects = {},
                    .cars = {},
                    .craft = {},
                    .hour = bench.hour,
                    .is_culled = true};
    picture.sky = site.town().style ? &site.town().style->sky : &city.style.sky;
    if (moment != nullptr) {
        picture.cars = moment->cars;
        picture.people = moment->people;
        picture.props = moment->props;
        picture.light_shifts = moment->light_shifts;
        picture.tick = moment->tick;
        picture.player = {moment->player, {}, is_from_the_seat, 0, false};
        if (is_from_the_seat) picture.views.front() = moment->view;
        // It is at least as wide as the driver's.
        View& shown = picture.views.front();
        shown.fov_y =
            2 * std::atan(std::tan(shown.fov_y / 2) * std::max(shown.aspect / view.aspect, 1.0f));
        shown.aspect = view.aspect;
    }
    const std::vector<ObjectId> stale = site.stale_objects();
    std::vector<ObjectId> objects =
        objects_near(city, picture.views.front().eye, picture.views.front().range);
    std::erase_if(objects, [&, frustum = Frustum(picture.views.front())](ObjectId object) {
        return !frustum.may_see(city.objects[index_of(object)].bounds) ||
               std::ranges::count(stale, object) > 0;
    });
    picture.objects = objects;

    if (std::string key = key_of(picture, size); key != drawn_) {
        drawn_ = std::move(key);
        if (!canvas_ || canvas_->size() != size)
            canvas_.emplace(size, Canvas::Layout{.has_depth = false});
        renderer->draw(picture, {.size = size}, nullptr, {canvas_->id(), size});
    }
    return &canvas_.value();
}

}  // namespace malecon
