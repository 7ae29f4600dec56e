#include "surveyor.hpp"

#include <algorithm>

namespace malecon {
namespace {

std::vector<Rect> runs_of(const PatchSet& patches, const Grid& grid) {
    std::vector<Rect> runs;
    for (const Cell cell : patches.cells())
        for_each_run(patches.at(cell), grid.rect_of(cell),
                     [&](const Rect& run) { runs.push_back(run); });
    return runs;
}

}  // namespace

std::vector<Survey::Car> Surveyor::members_in(const Rect& area) const {
    std::vector<Survey::Car> members;
    for (const CarId car : tbv.volumes().cars_in(PatchRect::fine(city.grid, area)))
        if (area.contains(fleet.pose_of(car).position)) members.push_back(describe(car));
    std::vector<Spot> awake;
    fleet.find_awake({area.min, area.max}, awake);
    for (const Spot& spot : awake) members.push_back(describe(spot.id));
    return members;
}

Survey Surveyor::survey(const Rect& area) const {
    Survey survey;
    add_visibility(survey, city, occlusion, sight);

    survey.cars = members_in(area);
    survey.relocations.assign(relocator.recent().begin(), relocator.recent().end());
    if (!settings.algorithm.relocation) return survey;
    for (const RelocationPoint& point : relocator.points())
        survey.relocation_points.emplace_back(city.network.pose_at(point.place).position);
    survey.protected_roads.assign(relocator.roads().begin(), relocator.roads().end());
    return survey;
}

void add_visibility(Survey& survey, const City& city, const Occlusion& occlusion,
                    const Sight& sight) {
    std::vector<Cell> swept;
    for (const GroundFrustum& frustum : sight.frustums()) {
        survey.frustums.push_back(frustum.corners());
        if (sight.is_mapped()) sweep(city.grid, frustum, swept);
    }
    for (const Cell cell : swept) survey.swept_cells.push_back(city.grid.rect_of(cell));
    PatchSet in_view(city.grid);
    for (const GroundFrustum& frustum : sight.frustums())
        for (const Cell cell : sight.visible().cells())
            in_view.add(cell, sight.visible().at(cell) & mask_of(frustum, city.grid.rect_of(cell)));
    survey.visible_ground = runs_of(in_view, city.grid);

    if (!occlusion.is_known()) return;
    for (const Cell cell : occlusion.cells())
        survey.eye_cells.push_back(city.pvs_scene.eye_grid().rect_of(cell));
    survey.pvs_objects.assign(occlusion.objects().begin(), occlusion.objects().end());
    survey.pvs_ground = runs_of(occlusion.ground(), city.grid);
}

Survey::Car Surveyor::describe(CarId id) const {
    Survey::Car car{id, fleet.pose_of(id), fleet.look_of(id), Reason::may_be_seen};
    const Rect body = Rect::around(car.pose.position, car.look.radius());
    if (fleet.is_asleep(id)) {
        const Volume& volume = tbv.volumes().of(id);
        car.volume = volume.patches.rect_in(city.grid);
        car.expiry = volume.expiry;
        const bool in_a_frustum = std::ranges::any_of(
            sight.frustums(), [&](const GroundFrustum& frustum) { return frustum.may_see(body); });
        car.reason = in_a_frustum ? Reason::behind_buildings : Reason::out_of_view;
    } else if (!sight.may_see(body)) {
        car.reason = watch.covers(body) ? Reason::watched : Reason::close_to_sight;
        if (!settings.algorithm.tbv) car.reason = Reason::tbv_is_off;
    } else if (!sightings.within(id, 0, fleet.now())) {
        car.reason = Reason::round_a_corner;
    }
    return car;
}

}  // namespace malecon
