#include "replay_scenery.hpp"

#include <map>
#include <utility>

#include "sim/frame_objects.hpp"
#include "sim/surveyor.hpp"

namespace malecon {

ReplayScenery::ReplayScenery(const City& city, PvsMethod method, float range)
    : city_(city),
      method_(method),
      occlusion_(city, method, range),
      culler_(city, occlusion_),
      sight_(city.grid) {}

void ReplayScenery::add_objects(TickRecord& record) {
    const Stopwatch stopwatch;
    const Settings& settings = record.settings;
    Frame& frame = record.frame;
    if (std::exchange(method_, settings.pvs_method) != settings.pvs_method) occlusion_.use(method_);
    const double waited_before = occlusion_.waited_seconds();
    if (std::exchange(tick_, frame.tick) != frame.tick) views_before_ = views_;
    views_ = frame.views;
    settings.culling == Culling::pvs ? occlusion_.follow(views_before_, views_) : occlusion_.rest();
    culler_.use(settings.culling, settings.least_size);
    find_objects_to_draw(culler_, frame);
    frame.pvs_wait_seconds = occlusion_.waited_seconds() - waited_before;
    frame.step_seconds = stopwatch.seconds() - frame.pvs_wait_seconds;
}

Survey ReplayScenery::survey(const TickRecord& record, const Rect& area) {
    Survey survey;
    sight_.map(views_, record.frame.tick, occlusion_.is_known() ? &occlusion_.ground() : nullptr);
    add_visibility(survey, city_, occlusion_, sight_);

    std::map<CarId, Survey::Car> cars;
    for (const Car& car : record.frame.cars)
        cars.try_emplace(car.id, Survey::Car{car.id, car.pose, car.look, Reason::may_be_seen});
    for (const Car& car : record.around)
        cars.try_emplace(car.id, Survey::Car{car.id, car.pose, car.look, Reason::recorded});
    for (const auto& [id, car] : cars)
        if (area.contains(car.pose.position)) survey.cars.push_back(car);
    for (const Car& person : record.frame.people)
        survey.people.push_back({person.id, person.pose, person.look, Reason::may_be_seen});
    for (const auto& [kind, craft] : record.frame.craft)
        survey.craft.push_back({craft.id, craft.pose, craft.look, Reason::may_be_seen});
    return survey;
}

std::vector<CullingStep> ReplayScenery::culling_steps() {
    return views_.empty() ? std::vector<CullingStep>() : culler_.steps_for(views_.front());
}

}  // namespace malecon
