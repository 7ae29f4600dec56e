// The keys are chosen as in Douglas and Peucker, "Algorithms for the reduction of the number of
// points required to represent a digitized line or its caricature", with time as the parameter.
#include "tracks.hpp"

#include <map>
#include <numbers>

#include "base/bytes.hpp"
#include "sim/simulation.hpp"
#include "sim/soundness.hpp"

namespace malecon {
namespace {

/// In the order of the channels.
using Motion = std::array<double, 8>;
constexpr std::size_t heading_channel = 3;
constexpr std::array<float, 8> channel_steps{0.002f, 0.002f, 0.002f, 0.0005f,
                                             0.02f,  0.002f, 0.02f,  0.002f};
constexpr double tolerance = 2;  // steps, besides half a step of rounding

constexpr int drawn_flag = 1;
constexpr int around_flag = 2;
constexpr int brake_flag = 4;
constexpr int left_flag = 8;
constexpr int right_flag = 16;

constexpr std::uint8_t car_kind = 0;
constexpr std::uint8_t first_craft_kind = 1;
constexpr std::uint8_t person_kind = 3;
constexpr std::uint8_t prop_kind = 4;
constexpr std::uint8_t finest_grain_of_people = 5;  // to 25 mm, as they seldom go straight

struct Sample {
    std::size_t tick;
    std::uint8_t flags;
    Look look;
    Motion motion;
    bool is_near;
};

/// By kind and id, in order of time.
using SamplesByUser = std::map<std::pair<std::uint8_t, CarId>, std::vector<Sample>>;

SamplesByUser samples_of(std::span<const TickRecord> ticks) {
    SamplesByUser all;
    for (std::size_t tick = 0; tick < ticks.size(); ++tick) {
        const auto add = [&](std::uint8_t kind, const Car& car, int flags) {
            std::vector<Sample>& samples = all[{kind, car.id}];
            const glm::vec3 at = car.pose.position;
            if (samples.empty() || samples.back().tick != tick) {
                const double before = samples.empty() ? 0 : samples.back().motion[heading_channel];
                const double heading =
                    before + std::remainder(car.pose.heading - before, 2 * std::numbers::pi);
                samples.push_back(
                    {tick,
                     0,
                     car.look,
                     {at.x, at.y, at.z, heading, car.speed, car.curvature, car.rolled,
                      kind == person_kind ? car.fall : car.slope},
                     glm::distance(at, ticks[tick].driver.car.pose.position) < near_driver});
            }
            samples.back().flags |= flags | (car.lamps.brake ? brake_flag : 0) |
                                    (car.lamps.left ? left_flag : 0) |
                                    (car.lamps.right ? right_flag : 0);
        };
        for (const Car& car : ticks[tick].frame.cars) add(car_kind, car, drawn_flag);
        for (const Car& car : ticks[tick].around)
            add(car.look.is_prop() ? prop_kind : car_kind, car, around_flag);
        for (const Car& prop : ticks[tick].frame.props) add(prop_kind, prop, drawn_flag);
        for (const Car& person : ticks[tick].frame.people)
            add(person_kind, person, drawn_flag | around_flag);
        for (const Car& person : ticks[tick].people_around) add(person_kind, person, around_flag);
        for (const Craft& craft : ticks[tick].frame.craft)
            add(first_craft_kind + index_of(craft.kind), craft.motion, drawn_flag | around_flag);
    }
    return all;
}

/// Appends the keys after the first, of a run whose two ends are keys.
void choose_keys(std::span<const Sample> run, double grain, std::vector<const Sample*>& keys) {
    std::size_t split = 0;
    double worst = tolerance * grain;
    for (std::size_t i = 1; i + 1 < run.size(); ++i) {
        if (run[i].flags != run.front().flags) {
            split = i;
            break;
        }
        const double share = static_cast<double>(i) / static_cast<double>(run.size() - 1);
        for (std::size_t channel = 0; channel < channel_steps.size(); ++channel) {
            const double from = run.front().motion[channel];
            const double guess = from + (run.back().motion[channel] - from) * share;
            const double error = std::abs(run[i].motion[channel] - guess) / channel_steps[channel];
            if (error <= worst) continue;
            worst = error;
            split = i;
        }
    }
    if (split == 0) return keys.push_back(&run.back());
    choose_keys(run.first(split + 1), grain, keys);
    choose_keys(run.subspan(split), grain, keys);
}

void add_track(wire::TracksT& tracks, std::uint8_t kind, CarId id, std::span<const Sample> run,
               std::uint8_t grain) {
    if (std::ranges::any_of(run, &Sample::is_near)) grain = 1;
    if (kind == person_kind) grain = std::max(grain, finest_grain_of_people);
    std::vector<const Sample*> keys{&run.front()};
    if (run.size() > 1) choose_keys(run, grain, keys);

    tracks.kinds.push_back(kind);
    tracks.ids.push_back(static_cast<std::uint32_t>(id));
    tracks.models.push_back(run.front().look.model);
    tracks.paints.push_back(run.front().look.paint);
    tracks.grains.push_back(grain);
    tracks.key_counts.push_back(static_cast<std::uint8_t>(keys.size()));
    std::array<std::int32_t, channel_steps.size()> before{};
    for (const Sample* key : keys) {
        tracks.key_ticks.push_back(static_cast<std::uint8_t>(key->tick));
        tracks.key_flags.push_back(key->flags);
        for (std::size_t channel = 0; channel < before.size(); ++channel) {
            const auto units = static_cast<std::int32_t>(
                std::lround(key->motion[channel] / channel_steps[channel] / grain));
            tracks.channels[channel]->changes.push_back(units -
                                                        std::exchange(before[channel], units));
        }
    }
}

void check_columns(const wire::TracksT& tracks, std::size_t tick_count) {
    const std::size_t count = tracks.kinds.size();
    std::size_t keys = 0;
    for (const std::uint8_t some : tracks.key_counts) keys += some;
    if (tracks.ids.size() != count || tracks.models.size() != count ||
        tracks.paints.size() != count || tracks.grains.size() != count ||
        tracks.key_counts.size() != count || tracks.key_ticks.size() != keys ||
        tracks.key_flags.size() != keys || tracks.channels.size() < channel_steps.size() ||
        std::ranges::any_of(tracks.channels,
                            [&](const auto& channel) { return channel->changes.size() != keys; }) ||
        std::ranges::any_of(tracks.key_ticks, [&](std::size_t tick) { return tick >= tick_count; }))
        throw BadBytes("its tracks are malformed");
}

void put_on_tick(const wire::TracksT& tracks, std::size_t track, std::uint8_t flags,
                 const Motion& motion, TickRecord& record) {
    const auto at = [&](std::size_t channel) { return static_cast<float>(motion[channel]); };
    Car car{
        .id = CarId{tracks.ids[track]},
        .pose = {{at(0), at(1), at(2)}, at(heading_channel)},
        .speed = at(4),
        .look = {tracks.models[track], tracks.paints[track]},
        .lamps = {(flags & brake_flag) != 0, (flags & left_flag) != 0, (flags & right_flag) != 0},
        .curvature = at(5),
        .rolled = at(6),
        .slope = at(7)};
    if (const std::uint8_t kind = tracks.kinds[track]; kind == car_kind || kind == prop_kind) {
        if (car.look.is_person()) throw BadBytes("a car is malformed");
        if ((flags & drawn_flag) != 0) list_for(car.look, record.frame).push_back(car);
        if ((flags & around_flag) != 0) record.around.push_back(car);
    } else if (kind == person_kind) {
        car.fall = std::clamp(std::exchange(car.slope, 0), 0.0f, 1.0f);
        if (!car.look.is_person() || !is_sound(Car{.pose = car.pose, .speed = car.speed}))
            throw BadBytes("a person is malformed");
        ((flags & drawn_flag) != 0 ? record.frame.people : record.people_around).push_back(car);
    } else if (const auto craft = static_cast<CraftKind>(kind - first_craft_kind);
               craft <= CraftKind::aeroplane) {
        record.frame.craft.push_back({craft, car});
    }
}

}  // namespace

wire::TracksT tracks_of(std::span<const TickRecord> ticks, const Thrift& thrift) {
    wire::TracksT tracks;
    for (const float step : channel_steps)
        tracks.channels.emplace_back(std::make_unique<wire::ChannelT>())->step = step;
    for (auto& [who, samples] : samples_of(ticks)) {
        std::erase_if(samples, [&](const Sample& sample) {
            return !sample.is_near &&
                   ((!thrift.keeps_occluded && (sample.flags & around_flag) == 0) ||
                    (!thrift.keeps_undrawn && (sample.flags & drawn_flag) == 0));
        });
        for (auto first = samples.begin(); first != samples.end();) {
            auto last =
                std::adjacent_find(first, samples.end(), [](const Sample& a, const Sample& b) {
                    return b.tick != a.tick + 1 || b.look != a.look;
                });
            if (last != samples.end()) ++last;
            add_track(tracks, who.first, who.second, {first, last}, thrift.grain);
            first = last;
        }
    }
    return tracks;
}

void play_tracks(const wire::TracksT& tracks, std::span<TickRecord> ticks) {
    check_columns(tracks, ticks.size());
    std::size_t key = 0;
    for (std::size_t track = 0; track < tracks.kinds.size(); ++track) {
        Motion to{};
        for (const std::size_t first = key; key < first + tracks.key_counts[track]; ++key) {
            const Motion from = to;
            for (std::size_t channel = 0; channel < to.size(); ++channel)
                to[channel] += static_cast<double>(tracks.channels[channel]->changes[key]) *
                               tracks.channels[channel]->step * tracks.grains[track];
            const int end = tracks.key_ticks[key];
            const int start = key == first ? end : tracks.key_ticks[key - 1];
            for (int tick = start + 1; tick < end; ++tick) {
                Motion between;
                for (std::size_t channel = 0; channel < to.size(); ++channel)
                    between[channel] = from[channel] + (to[channel] - from[channel]) *
                                                           (tick - start) / (end - start);
                put_on_tick(tracks, track, tracks.key_flags[key - 1], between, ticks[tick]);
            }
            put_on_tick(tracks, track, tracks.key_flags[key], to, ticks[end]);
        }
    }
}

}  // namespace malecon
