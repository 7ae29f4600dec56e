#include "craft_traffic.hpp"

namespace malecon {
namespace {

constexpr float cell_size = 256;  // metres; they are few, so a coarse grid is cheaper
constexpr Tick sleep_interval = 30;

float speed_of(CraftKind kind) { return kind == CraftKind::boat ? 6 : 45; }

Grid grid_around(const RoadPlan& lanes) {
    Rect area = Rect::around({}, 0);
    for (const Road& lane : lanes.roads)
        for (const glm::vec2 point : lane.centre) area.add(point);
    return Grid::covering(area.grown(cell_size), cell_size);
}

}  // namespace

CraftTraffic::CraftTraffic(const CraftRoutes& routes, const Settings& settings, std::uint64_t seed)
    : kind_(routes.kind),
      count_(routes.count),
      settings_(settings),
      random_(seed, 0xb0a7 + index_of(routes.kind)),
      network_(routes.lanes),
      grid_(grid_around(routes.lanes)),
      fleet_(Fleet::cruising(network_, seed, speed_of(routes.kind))),
      sight_(grid_),
      watch_(grid_),
      tbv_(grid_, *fleet_, watch_, settings.tbv, [this](CarId id) { fleet_->wake(id); }) {}

void CraftTraffic::tick(std::span<const View> views, std::vector<Craft>& drawn) {
    fleet_->advance();
    sight_.map(views, fleet_->now(), nullptr);
    watch_.cover(&sight_.visible(), craft_radius);  // since the volumes are sized for cars
    tbv_.follow(views.front());
    if (fleet_->now() == 1) launch();
    tbv_.wake_cars_in_visible_cells();
    tbv_.renew_expired_volumes();
    if (!settings_.algorithm.tbv) tbv_.wake_some();

    for (std::size_t slot = fleet_->awake().size(); slot-- > 0;) {
        const CarId id = fleet_->awake()[slot];
        if (may_be_seen(id))
            drawn.push_back({kind_, fleet_->car(id)});
        else if (settings_.algorithm.tbv && fleet_->now() % sleep_interval == 0)
            tbv_.try_sleep(id);
    }
}

void CraftTraffic::describe(std::vector<Survey::Car>& craft) const {
    for (std::uint32_t i = 0; i < fleet_->size(); ++i) {
        const CarId id{i};
        Survey::Car& one = craft.emplace_back(
            Survey::Car{id, fleet_->pose_of(id), fleet_->look_of(id),
                        may_be_seen(id) ? Reason::may_be_seen : Reason::close_to_sight});
        if (!fleet_->is_asleep(id)) continue;
        one.reason = Reason::out_of_view;
        one.volume = tbv_.volumes().of(id).patches.rect_in(grid_).grown(craft_radius);
        one.expiry = tbv_.volumes().of(id).expiry;
    }
}

void CraftTraffic::launch() {
    if (network_.traffic_metres() == 0) return;
    fleet_->expect(count_);
    for (std::uint32_t i = 0; i < count_; ++i)
        fleet_->add(CarId{i}, {network_.random_place(random_), random_look(random_, false)});
    tbv_.make_room();
    for (std::uint32_t i = 0; i < count_; ++i) tbv_.settle(std::array{CarId{i}});
}

}  // namespace malecon
