#include <malecon/engine/recording.hpp>

#include <fmt/core.h>
#include <malecon/engine/error.hpp>

#include <sstream>
#include <utility>

#include "city/bytes.hpp"
#include "soundness.hpp"

namespace malecon {
namespace {

constexpr std::string_view magic = "MALDRIVE";
constexpr std::uint32_t drive_format = 1;
constexpr std::size_t ticks_per_block = ticks_per_second / 2;

template <class Stream>
class Records : public RecordsOf<Records<Stream>, Stream> {
public:
    explicit Records(Stream& stream) : RecordsOf<Records, Stream>(stream) {}
    using RecordsOf<Records, Stream>::transfer;

    void transfer(Recording::Header& header) {
        (*this)(header.city, header.side, header.box, header.buildings, header.city_hash,
                header.seed, header.range, header.warmup, header.hour, header.scenario_path,
                header.scenario_text);
    }
    void transfer(Recording::Entry& entry) { (*this)(entry.settings, entry.moment, entry.traffic); }
    void transfer(Settings& settings) {
        (*this)(settings.algorithm.tbv, settings.algorithm.relocation, settings.drivers,
                settings.cars, settings.car_occlusion, settings.culling, settings.least_size,
                settings.pvs_method);
        (*this)(settings.tbv.first_period, settings.tbv.shortest_period, settings.tbv.growth,
                settings.tbv.home);
        (*this)(settings.relocation.cars_per_point, settings.relocation.interval,
                settings.relocation.car_memory, settings.relocation.roads_remembered);
    }
    void transfer(Moment& moment) {
        (*this)(moment.views, moment.car, moment.is_tour, moment.is_in_cockpit,
                moment.is_on_autopilot, moment.controls, moment.head_yaw, moment.lean.x,
                moment.lean.y, moment.gear, moment.throttle, moment.revs, moment.skid,
                moment.impact);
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
    void transfer(std::array<double, 4>& box) { (*this)(box[0], box[1], box[2], box[3]); }
};

template <class Record>
std::string encode(Record& record) {
    Writer out;
    Records<Writer>{out}(record);
    return std::move(out.bytes);
}

template <class Record>
Record next_block(Reader& file) {
    const auto size = file.next<std::uint32_t>();
    const auto checksum = file.next<std::uint64_t>();
    const std::string_view frame = file.take(size);
    if (checksum_of(frame) != checksum) throw BadBytes("a block fails its checksum");
    const std::string bytes = decompressed(frame);
    Reader in(bytes);
    Record record;
    Records<Reader>{in}(record);
    return record;
}

bool is_sound(const Recording::Entry& entry) {
    constexpr std::size_t most_views = 4;
    const std::vector<View>& views = entry.moment.views;
    return !views.empty() && views.size() <= most_views &&
           std::ranges::all_of(views, [](const View& view) { return is_sound(view); }) &&
           is_sound(entry.moment.car) && (!entry.settings || is_sound(*entry.settings));
}

/// Up to the empty block that ends it.
void read_entries(Reader& file, std::vector<Recording::Entry>& entries) {
    using Block = std::vector<Recording::Entry>;
    for (auto block = next_block<Block>(file); !block.empty(); block = next_block<Block>(file))
        for (Recording::Entry& entry : block) {
            if (!is_sound(entry) || (entries.empty() && !entry.settings))
                throw BadBytes("a tick is malformed");
            entries.push_back(std::move(entry));
        }
}

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view cause,
                         std::string_view remedy) {
    throw InputError(fmt::format("{} {}. {}.", path.string(), cause, remedy));
}

}  // namespace

std::uint32_t checksum_of(const Frame& frame) {
    std::uint64_t sum = 0;
    for (const Car& car : frame.cars)
        sum +=
            mix(index_of(car.id),
                std::bit_cast<std::uint64_t>(std::array{car.pose.position.x, car.pose.position.y}));
    return static_cast<std::uint32_t>(sum);
}

Recording read_recording(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        refuse(path, "cannot be opened: " + std::generic_category().message(errno),
               "Give the path of a .drive file");
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    if (!bytes.view().starts_with(magic))
        refuse(path, "is not a recorded drive", "Make one with --record");

    Recording recording;
    try {
        Reader file(bytes.view().substr(magic.size()));
        if (const auto format = file.next<std::uint32_t>(); format > drive_format)
            refuse(path,
                   fmt::format("is of format {}, which is newer than this program's {}", format,
                               drive_format),
                   "Update Malecón");
        recording.header = next_block<Recording::Header>(file);
        if (recording.header.range <= 0 || recording.header.range > longest_range)
            throw BadBytes("its range is malformed");
        read_entries(file, recording.entries);
    } catch (const BadBytes& fault) {
        if (recording.entries.empty())
            refuse(path,
                   fmt::format("is cut off or damaged before its first tick: {}", fault.what()),
                   "Copy it again");
        recording.is_whole = false;
    }
    if (recording.entries.empty()) refuse(path, "holds no tick", "Record a longer drive");
    return recording;
}

Recorder::Recorder(std::filesystem::path path, Recording::Header header)
    : path_(std::move(path)), file_(path_, std::ios::binary) {
    Writer out{std::string(magic)};
    out(drive_format);
    file_ << out.bytes;
    write_block(encode(header));
    check();
}

Recorder::~Recorder() {
    try {
        finish();
    } catch (const std::exception&) {
        file_.close();
    }
}

void Recorder::add(const Settings& settings, const Moment& moment, const Frame& frame) {
    pending_.push_back({std::exchange(settings_, settings) == settings ? std::nullopt : settings_,
                        moment, checksum_of(frame)});
    if (pending_.size() == ticks_per_block) write_pending();
}

void Recorder::finish() {
    if (std::exchange(is_finished_, true)) return;
    if (!pending_.empty()) write_pending();
    write_pending();
}

void Recorder::write_block(std::string_view bytes) {
    const std::string frame = compressed(bytes);
    Writer out;
    out.count(frame.size());
    out(checksum_of(frame));
    file_ << out.bytes << frame << std::flush;
}

void Recorder::write_pending() {
    write_block(encode(pending_));
    pending_.clear();
    check();
}

void Recorder::check() const {
    if (!file_)
        refuse(path_, "cannot be written: " + std::generic_category().message(errno),
               "Choose another place for it");
}

}  // namespace malecon
