#include "format_2.hpp"

#include "base/bytes.hpp"
#include "city/plan_faults.hpp"
#include "tracks.hpp"

namespace malecon::format_2 {
namespace {

// Each `pair_up` names a record's plain fields once, for `pack` to copy one way and `unpack` the
// other.

constexpr auto pack = [](const auto& ours, auto& theirs) {
    theirs = static_cast<std::remove_reference_t<decltype(theirs)>>(ours);
};
constexpr auto unpack = [](auto& ours, const auto& theirs) {
    if constexpr (std::is_floating_point_v<std::remove_cvref_t<decltype(theirs)>>)
        if (!std::isfinite(theirs)) throw BadBytes("a number is not finite");
    pack(theirs, ours);
};

void pair_up_text(auto& ours, auto& theirs, auto copy) {
    copy(ours.plain, theirs.plain);
    copy(ours.spanish, theirs.spanish);
}

void pair_up_header(auto& ours, auto& theirs, auto copy) {
    copy(ours.city_name, theirs.city_name);
    copy(ours.plan_format, theirs.plan_format);
    copy(ours.seed, theirs.seed);
    copy(ours.range, theirs.range);
    copy(ours.warmup, theirs.warmup);
    copy(ours.hour, theirs.hour);
    copy(ours.hazards, theirs.hazards);
    copy(ours.has_detection_task, theirs.has_detection_task);
}

void pair_up_settings(auto& ours, auto& theirs, auto copy) {
    copy(ours.algorithm.tbv, theirs.tbv);
    copy(ours.algorithm.relocation, theirs.relocation);
    copy(ours.drivers, theirs.drivers);
    copy(ours.cars, theirs.cars);
    copy(ours.car_occlusion, theirs.car_occlusion);
    copy(ours.culling, theirs.culling);
    copy(ours.least_size, theirs.least_size);
    copy(ours.pvs_method, theirs.pvs_method);
    copy(ours.tbv.first_period, theirs.first_period);
    copy(ours.tbv.shortest_period, theirs.shortest_period);
    copy(ours.tbv.growth, theirs.growth);
    copy(ours.tbv.home, theirs.tbv_home);
    copy(ours.relocation.cars_per_point, theirs.cars_per_point);
    copy(ours.relocation.interval, theirs.relocation_interval);
    copy(ours.relocation.car_memory, theirs.car_memory);
    copy(ours.relocation.roads_remembered, theirs.roads_remembered);
    copy(ours.relocation.density, theirs.density);
    copy(ours.people, theirs.people);
    copy(ours.people_out, theirs.people_out);
    copy(ours.weather, theirs.weather);
    copy(ours.sensor_range, theirs.sensor_range);
}

void pair_up_driver(auto& ours, auto& theirs, auto copy) {
    copy(ours.car.pose.position.x, theirs.x);
    copy(ours.car.pose.position.y, theirs.y);
    copy(ours.car.pose.position.z, theirs.z);
    copy(ours.car.pose.heading, theirs.heading);
    copy(ours.car.speed, theirs.speed);
    copy(ours.car.curvature, theirs.curvature);
    copy(ours.car.rolled, theirs.rolled);
    copy(ours.car.slope, theirs.slope);
    copy(ours.car.lamps.brake, theirs.brake_lamp);
    copy(ours.is_tour, theirs.is_tour);
    copy(ours.is_in_cockpit, theirs.is_in_cockpit);
    copy(ours.is_on_autopilot, theirs.is_on_autopilot);
    copy(ours.controls.throttle, theirs.throttle_pedal);
    copy(ours.controls.brake, theirs.brake_pedal);
    copy(ours.controls.steering, theirs.steering);
    copy(ours.controls.handbrake, theirs.handbrake);
    copy(ours.head_yaw, theirs.head_yaw);
    copy(ours.lean.x, theirs.lean_right);
    copy(ours.lean.y, theirs.lean_forward);
    copy(ours.gear, theirs.gear);
    copy(ours.throttle, theirs.throttle);
    copy(ours.revs, theirs.revs);
    copy(ours.skid, theirs.skid);
    copy(ours.impact, theirs.impact);
    copy(ours.rpm, theirs.rpm);
    copy(ours.car.look.model, theirs.model);
    copy(ours.car.lamps.left, theirs.left_lamp);
    copy(ours.car.lamps.right, theirs.right_lamp);
    copy(ours.controls.horn, theirs.horn);
    copy(ours.controls.main_beam, theirs.main_beam);
    copy(ours.layout.screens, theirs.screens);
    copy(ours.layout.left_part.x, theirs.left_part_from);
    copy(ours.layout.left_part.y, theirs.left_part_to);
    copy(ours.steering_wheel, theirs.steering_wheel);
    copy(ours.presses_button, theirs.presses_button);
    copy(ours.simulated_pace, theirs.simulated_pace);
}

void pair_up_sight(auto& ours, auto& theirs, auto copy) {
    copy(ours.name, theirs.name);
    copy(ours.number, theirs.number);
    copy(ours.place.x, theirs.x);
    copy(ours.place.y, theirs.y);
    copy(ours.place.z, theirs.z);
    copy(ours.share, theirs.share);
    copy(ours.angle, theirs.angle);
    copy(ours.cover, theirs.cover);
    copy(ours.cover_place.x, theirs.cover_x);
    copy(ours.cover_place.y, theirs.cover_y);
    copy(ours.cover_place.z, theirs.cover_z);
    copy(ours.arrival, theirs.arrival);
    copy(ours.encroachment, theirs.encroachment);
    copy(ours.has_been_seen, theirs.has_been_seen);
    copy(ours.is_passed, theirs.is_passed);
}

void pair_up_measures(auto& ours, auto& theirs, auto copy) {
    copy(ours.street, theirs.street);
    copy(ours.lane_offset, theirs.lane_offset);
    copy(ours.cars_in_sight, theirs.cars_in_sight);
    copy(ours.hazards_seen, theirs.hazards_seen);
    copy(ours.speed_limit, theirs.speed_limit);
    copy(ours.acceleration.x, theirs.acceleration_forward);
    copy(ours.acceleration.y, theirs.acceleration_left);
    copy(ours.time_to_line, theirs.time_to_line);
    copy(ours.encroachment, theirs.encroachment);
    for (std::size_t i = 0; i < ours.hazards.size(); ++i)
        pair_up_sight(ours.hazards[i], *theirs.hazards[i], copy);
}

void pair_up_directions(auto& ours, auto& theirs, auto copy) {
    if (theirs.caption) pair_up_text(ours.caption, *theirs.caption, copy);
    if (theirs.prompt) pair_up_text(ours.prompt, *theirs.prompt, copy);
    copy(ours.shows_xray, theirs.shows_xray);
    copy(ours.has_arrived, theirs.has_arrived);
    copy(ours.sound, theirs.sound);
    copy(ours.marker, theirs.marker);
    copy(ours.take_over, theirs.take_over);
    copy(ours.has_stimulus, theirs.has_stimulus);
    copy(ours.hour, theirs.hour);
    copy(ours.fade.from, theirs.fading_weather);
    copy(ours.fade.left, theirs.fade_left);
}

void pair_up_tick(auto& ours, auto& theirs, auto copy) {
    pair_up_driver(ours.driver, *theirs.driver, copy);
    pair_up_measures(ours.measures, *theirs.measures, copy);
    pair_up_directions(ours.directions, *theirs.directions, copy);
    copy(ours.frame.awake, theirs.awake);
    copy(ours.frame.asleep, theirs.asleep);
    copy(ours.frame.relocated, theirs.relocated);
    copy(ours.frame.longest_wait, theirs.longest_wait);
    copy(ours.checksum, theirs.checksum);
    copy(ours.frame.people_awake, theirs.people_awake);
    copy(ours.frame.people_hit, theirs.people_hit);
    copy(ours.frame.people_asleep, theirs.people_asleep);
}

void pair_up_summary(auto& ours, auto& theirs, auto copy) {
    copy(ours.ticks, theirs.ticks);
    copy(ours.metres, theirs.metres);
    copy(ours.top_speed, theirs.top_speed);
    copy(ours.least_headway, theirs.least_headway);
    copy(ours.least_time_to_collision, theirs.least_time_to_collision);
    copy(ours.offset_sums.x, theirs.ticks_on_lane);
    copy(ours.offset_sums.y, theirs.offset_sum);
    copy(ours.offset_sums.z, theirs.offset_square_sum);
    for (std::size_t i = 0; i < std::min(ours.events.size(), theirs.events.size()); ++i)
        copy(ours.events[i], theirs.events[i]);
    for (std::size_t i = 0; i < ours.hazards.size(); ++i) {
        copy(ours.hazards[i].name, theirs.hazards[i]->name);
        copy(ours.hazards[i].seen, theirs.hazards[i]->seen);
        copy(ours.hazards[i].braked, theirs.hazards[i]->braked);
    }
}

template <class Table>
Table& made(std::unique_ptr<Table>& table) {
    return *(table = std::make_unique<Table>());
}

wire::Vec3 packed(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }
glm::vec3 unpacked(const wire::Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }

/// All but its settings.
void pack_tick(const TickRecord& record, wire::TickT& tick) {
    wire::DriverT& driver = made(tick.driver);
    for (const View& view : record.driver.views)
        driver.views.emplace_back(packed(view.eye), packed(view.forward), packed(view.up),
                                  view.fov_y, view.aspect, view.range);
    for (const Car& car : record.driver.struck)
        driver.struck.emplace_back(static_cast<std::uint32_t>(car.id), packed(car.pose.position),
                                   car.pose.heading, car.speed, car.rolled, car.slope,
                                   car.look.model, car.look.paint);

    wire::MeasuresT& measures = made(tick.measures);
    if (const std::optional<Following>& following = record.measures.following) {
        measures.gap = following->gap;
        measures.closing = following->closing;
        measures.leader_length = following->length;
    }
    while (measures.hazards.size() < record.measures.hazards.size())
        made(measures.hazards.emplace_back());
    for (const auto& [junction, ticks] : record.frame.light_shifts)
        tick.light_shifts.emplace_back(static_cast<std::uint32_t>(junction), ticks);
    for (const DriverEvent event : record.measures.events)
        pack(event, measures.events.emplace_back());

    wire::DirectionsT& directions = made(tick.directions);
    made(directions.caption);
    if (!record.directions.prompt.plain.empty()) made(directions.prompt);
    if (const std::optional<Directions::Turn>& turn = record.directions.next_turn) {
        directions.turn_metres = turn->metres;
        directions.turn_is_left = turn->is_left;
        directions.turn_onto = turn->onto;
    }
    pair_up_tick(record, tick, pack);
}

void unpack_tick(TickRecord& record, const wire::TickT& tick) {
    for (const wire::View& view : tick.driver->views)
        record.driver.views.push_back({unpacked(view.eye()), unpacked(view.forward()),
                                       unpacked(view.up()), view.fov_y(), view.aspect(),
                                       view.range()});
    for (const wire::Struck& car : tick.driver->struck)
        record.driver.struck.push_back({.id = CarId{car.id()},
                                        .pose = {unpacked(car.place()), car.heading()},
                                        .speed = car.speed(),
                                        .look = {car.model(), car.paint()},
                                        .rolled = car.rolled(),
                                        .slope = car.slope()});

    if (tick.measures->gap)
        record.measures.following = {*tick.measures->gap, tick.measures->closing,
                                     tick.measures->leader_length};
    record.measures.hazards.resize(tick.measures->hazards.size());
    for (const wire::LightShift& shift : tick.light_shifts)
        record.frame.light_shifts.push_back({JunctionId{shift.junction()}, shift.ticks()});
    for (const std::uint8_t event : tick.measures->events)
        if (event < driver_event_count) unpack(record.measures.events.emplace_back(), event);

    const wire::DirectionsT& directions = *tick.directions;
    if (directions.turn_metres)
        record.directions.next_turn = {directions.turn_is_left, *directions.turn_metres,
                                       directions.turn_onto};
    pair_up_tick(record, tick, unpack);
}

using WireLabels = std::vector<std::unique_ptr<wire::LabelT>>;

WireLabels packed(const std::map<std::string, std::string>& texts) {
    WireLabels labels;
    for (const auto& [name, text] : texts) {
        wire::LabelT& label = made(labels.emplace_back());
        label.name = name;
        label.text = text;
    }
    return labels;
}

std::map<std::string, std::string> unpacked(const WireLabels& labels) {
    std::map<std::string, std::string> texts;
    for (const auto& label : labels) texts[label->name] = label->text;
    return texts;
}

std::string bytes_of(const wire::BlockT& block) {
    flatbuffers::FlatBufferBuilder builder;
    builder.ForceDefaults(true);  // tables that are all alike compress better
    builder.Finish(wire::Block::Pack(builder, &block));
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

wire::BlockT block_in(std::string_view bytes) {
    if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) throw BadBytes("a block is too large");
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                   bytes.size());
    if (!wire::VerifyBlockBuffer(verifier)) throw BadBytes("a block is malformed");
    wire::BlockT block;
    wire::GetBlock(bytes.data())->UnPackTo(&block);
    return block;
}

}  // namespace

std::string block_of(const Recording::Header& header) {
    wire::BlockT block;
    wire::HeaderT& out = made(block.header);
    pair_up_header(header, out, pack);
    out.plan.assign(header.plan.begin(), header.plan.end());
    for (const auto& [from, to, signal] : header.signals)
        out.signals.emplace_back(packed(from), packed(to), signal.cycle, signal.offset,
                                 signal.green);
    out.levels = packed(header.levels);
    out.labels = packed(header.labels);
    if (header.title) pair_up_text(*header.title, made(out.title), pack);
    if (header.scenario) {
        out.scenario_name = header.scenario->path;
        out.scenario_text = header.scenario->text;
    }
    return bytes_of(block);
}

Recording::Header header_in(std::string_view block) {
    const std::unique_ptr<const wire::HeaderT> in = block_in(block).header;
    if (!in) throw BadBytes("it has no header");
    Recording::Header header;
    pair_up_header(header, *in, unpack);
    header.plan.assign(in->plan.begin(), in->plan.end());
    for (const wire::Signal& one : in->signals) {
        if (one.cycle() == 0 || one.green() == 0 || !is_on_the_map(unpacked(one.from())) ||
            !is_on_the_map(unpacked(one.to())))
            throw BadBytes("a signal is malformed");
        header.signals.push_back(
            {unpacked(one.from()), unpacked(one.to()), {one.cycle(), one.offset(), one.green()}});
    }
    header.levels = unpacked(in->levels);
    header.labels = unpacked(in->labels);
    if (in->title) pair_up_text(header.title.emplace(), *in->title, unpack);
    if (!in->scenario_text.empty()) header.scenario = {in->scenario_name, in->scenario_text};
    return header;
}

std::string block_of(const Segment& segment, const Thrift& thrift) {
    wire::BlockT block;
    wire::SegmentT& out = made(block.segment);
    wire::SummaryT& summary = made(out.summary);
    summary.events.resize(driver_event_count);
    while (summary.hazards.size() < segment.summary.hazards.size())
        made(summary.hazards.emplace_back());
    pair_up_summary(segment.summary, summary, pack);

    std::optional<Settings> settings;
    for (const TickRecord& record : segment.ticks) {
        wire::TickT& tick = made(out.ticks.emplace_back());
        if (std::exchange(settings, record.settings) != record.settings)
            pair_up_settings(record.settings, made(tick.settings), pack);
        pack_tick(record, tick);
    }
    made(out.tracks) = tracks_of(segment.ticks, thrift);
    return bytes_of(block);
}

Segment segment_in(std::string_view block) {
    const std::unique_ptr<const wire::SegmentT> in = block_in(block).segment;
    if (!in || in->ticks.empty() || !in->ticks.front()->settings)
        throw BadBytes("a block has no first tick");
    Segment segment;
    segment.summary.hazards.resize(in->summary->hazards.size());
    pair_up_summary(segment.summary, *in->summary, unpack);

    Settings settings;
    for (const std::unique_ptr<wire::TickT>& tick : in->ticks) {
        if (tick->settings) pair_up_settings(settings, *tick->settings, unpack);
        segment.ticks.emplace_back().settings = settings;
        unpack_tick(segment.ticks.back(), *tick);
    }
    play_tracks(*in->tracks, segment.ticks);
    return segment;
}

std::string block_of(const End& end) {
    wire::BlockT block;
    made(block.end).state_hash = end.state_hash;
    block.end->is_complete = end.is_complete;
    return bytes_of(block);
}

std::optional<End> end_in(std::string_view block) {
    const std::unique_ptr<const wire::EndT> in = block_in(block).end;
    return in ? std::optional(End{in->state_hash, in->is_complete}) : std::nullopt;
}

}  // namespace malecon::format_2
