#include "format_1.hpp"

#include "base/bytes.hpp"

namespace malecon::format_1 {
namespace {

struct Entry {
    std::optional<Settings> settings;  // on the first tick, and when they change
    DriverState driver;
    std::uint32_t checksum = 0;
};

class Records : public RecordsOf<Records, Reader> {
public:
    explicit Records(Reader& reader) : RecordsOf(reader) {}
    using RecordsOf::transfer;

    void transfer(GeoBox& box) { (*this)(box.west, box.south, box.east, box.north); }
    void transfer(Entry& entry) { (*this)(entry.settings, entry.driver, entry.checksum); }
    void transfer(Settings& settings) {
        (*this)(settings.algorithm.tbv, settings.algorithm.relocation, settings.drivers,
                settings.cars, settings.car_occlusion, settings.culling, settings.least_size,
                settings.pvs_method);
        (*this)(settings.tbv.first_period, settings.tbv.shortest_period, settings.tbv.growth,
                settings.tbv.home);
        (*this)(settings.relocation.cars_per_point, settings.relocation.interval,
                settings.relocation.car_memory, settings.relocation.roads_remembered);
    }
    void transfer(DriverState& driver) {
        (*this)(driver.views, driver.car, driver.is_tour, driver.is_in_cockpit,
                driver.is_on_autopilot, driver.controls, driver.head_yaw, driver.lean.x,
                driver.lean.y, driver.gear, driver.throttle, driver.revs, driver.skid,
                driver.impact);
    }
    void transfer(View& view) {
        (*this)(view.eye, view.forward, view.up, view.fov_y, view.aspect, view.range);
    }
    void transfer(Car& car) {
        (*this)(car.pose.position, car.pose.heading, car.speed, car.lamps.brake, car.curvature,
                car.rolled, car.slope);
    }
    void transfer(Controls& controls) {
        (*this)(controls.throttle, controls.brake, controls.steering, controls.handbrake);
    }
};

}  // namespace

Recording::Header header_in(std::string_view block) {
    Recording::Header header;
    Recording::OldMap& map = header.old_map.emplace();
    std::string buildings;
    std::string scenario_name;
    std::string scenario_text;
    Reader in(block);
    Records{in}(map.name, map.loading.side, map.loading.box, buildings, map.hash, header.seed,
                header.range, header.warmup, header.hour, scenario_name, scenario_text);
    map.loading.buildings = buildings;
    if (scenario_text.empty()) return header;
    header.scenario = {scenario_name, scenario_text};
    header.title = header.scenario->title();
    return header;
}

Segment segment_in(std::string_view block, Settings settings) {
    std::vector<Entry> entries;
    Reader in(block);
    Records{in}(entries);
    Segment segment;
    for (Entry& entry : entries) {
        TickRecord& record = segment.ticks.emplace_back();
        record.settings = settings = entry.settings.value_or(settings);
        record.driver = std::move(entry.driver);
        record.checksum = entry.checksum;
    }
    return segment;
}

}  // namespace malecon::format_1
