#include "recording.hpp"

#include <fmt/format.h>

#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "format_1.hpp"
#include "format_2.hpp"
#include "import/city_file/plan_records.hpp"
#include "sim/soundness.hpp"

namespace malecon {
namespace {

bool can_be_shown(const TickRecord& record) {
    constexpr std::size_t most_mirrors = 3;
    const auto [screens, left_part] = record.driver.layout;
    const Directions& directions = record.directions;
    const std::vector<View>& views = record.driver.views;
    const auto are_sound = [](const auto& items) {
        return std::ranges::all_of(items, [](const auto& item) { return is_sound(item); });
    };
    return (screens == 1 || screens == 3) && views.size() >= screens &&
           views.size() <= screens + most_mirrors && are_sound(views) && left_part.x >= -1.01f &&
           left_part.y <= 1.01f && left_part.y - left_part.x > 0.01f &&
           directions.fade.from <= Weather::fog && directions.fade.left >= 0 &&
           directions.fade.left <= 1 && directions.hour.value_or(0) >= 0 &&
           directions.hour.value_or(0) <= 24 &&
           record.frame.light_shifts.size() <= most_light_shifts &&
           std::ranges::all_of(
               record.measures.hazards,
               [](const HazardSight& sight) { return sight.cover <= Obstruction::furniture; }) &&
           are_sound(record.frame.props) && is_sound(record.driver.car) &&
           are_sound(record.driver.struck) && is_sound(record.settings) &&
           are_sound(record.frame.cars) && are_sound(record.around);
}

[[noreturn]] void refuse_damaged(const std::filesystem::path& path, std::string_view where,
                                 const BadBytes& fault) {
    refuse_file(path, fmt::format("is cut off or damaged {}: {}", where, fault.what()),
                "Copy it again");
}

}  // namespace

Recording::Recording(const std::filesystem::path& path) : path_(path), blocks_(path, drive_format) {
    try {
        if (blocks_.format() == 0) throw BadBytes("it has no format");
        blocks_.format() == 1 ? open_format_1() : open_format_2();
        if (!is_sound(View{.range = header_.range}) || !(header_.hour >= 0 && header_.hour <= 24))
            throw BadBytes("its header is malformed");
        if (length_ == 0 && !is_whole_) throw BadBytes("it ends after its header");
    } catch (const BadBytes& fault) {
        refuse_damaged(path, "before its first tick", fault);
    }
    if (length_ == 0) refuse_file(path, "holds no tick", "Record a longer drive");
}

/// It has settings only where they change, so all of it has to be read.
void Recording::open_format_1() {
    header_ = format_1::header_in(blocks_.content_of(0));
    Settings settings;
    for (std::size_t number = 0; number + 1 < blocks_.size() && !is_whole_; ++number) {
        old_settings_.push_back(settings);
        const Segment segment = read_segment(number);
        is_whole_ = segment.ticks.empty();
        if (is_whole_) return;
        if (length_ % ticks_per_segment != 0) throw BadBytes("a block is short of ticks");
        settings = segment.ticks.back().settings;
        length_ = segment.ticks.back().frame.tick;
    }
}

void Recording::open_format_2() {
    header_ = format_2::header_in(blocks_.content_of(0));
    const std::optional<format_2::End> end =
        format_2::end_in(blocks_.content_of(blocks_.size() - 1));
    is_whole_ = end.has_value();
    end_ = end.value_or(End());
    if (const std::size_t segments = blocks_.size() - (end ? 2 : 1); segments > 0)
        length_ = read_segment(segments - 1).ticks.back().frame.tick;
}

Segment Recording::read_segment(std::size_t number) const {
    const std::string content = blocks_.content_of(number + 1);
    Segment segment = header_.old_map ? format_1::segment_in(content, old_settings_.at(number))
                                      : format_2::segment_in(content);
    if (segment.ticks.size() > ticks_per_segment ||
        !std::ranges::all_of(segment.ticks, can_be_shown))
        throw BadBytes("a tick is malformed");
    auto tick = static_cast<Tick>(number * ticks_per_segment);
    for (TickRecord& record : segment.ticks) {
        record.frame.tick = ++tick;
        record.frame.views = record.driver.views;
    }
    return segment;
}

Segment Recording::segment_with(Tick tick) const {
    try {
        Segment segment = read_segment((tick - 1) / ticks_per_segment);
        if (!segment.has(tick)) throw BadBytes("a block is short of ticks");
        return segment;
    } catch (const BadBytes& fault) {
        refuse_damaged(path_, fmt::format("at {:.1f} s", to_seconds(tick)), fault);
    }
}

Timeline Recording::timeline_until(Tick last) const {
    Timeline timeline;
    for (Tick first = 1; first <= last; first += ticks_per_segment)
        for (const TickRecord& record : segment_with(first).ticks)
            if (const Tick tick = record.frame.tick; tick > header_.warmup && tick <= last)
                timeline.add(tick, record.driver, record.measures, record.directions);
    return timeline;
}

CityPlan Recording::plan() const {
    if (header_.plan_format > city_format)
        refuse_file(path_, "holds a city of a format newer than this program's", "Update Malecón");
    try {
        CityPlan plan = decode(header_.plan, header_.plan_format);
        plan.name = header_.city_name;
        return plan;
    } catch (const BadBytes& fault) {
        refuse_damaged(path_, "in its city", fault);
    }
}

}  // namespace malecon
