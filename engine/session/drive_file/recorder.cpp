#include "recorder.hpp"

#include <utility>

#include "format_2.hpp"

namespace malecon {
namespace {

/// What is given up first is what would be missed least.
constexpr std::array<Thrift, 5> degrees_of_thrift{
    {{true, true, 1}, {false, true, 1}, {false, true, 4}, {false, false, 4}, {false, false, 16}}};

}  // namespace

Recorder::Recorder(const std::filesystem::path& path, const Recording::Header& header)
    : file_(path) {
    file_.write(drive_file_start(drive_format) + as_block(format_2::block_of(header)));
}

Recorder::~Recorder() {
    try {
        if (has_ticks_) finish({});
    } catch (const std::exception&) {
        return;  // the file still plays up to where it ends
    }
}

void Recorder::add(const TickRecord& record, const Summary& summary) {
    if (pending_.ticks.empty()) pending_.summary = summary;
    pending_.ticks.push_back(record);
    has_ticks_ = true;
    if (pending_.ticks.size() == ticks_per_segment) write_pending();
}

void Recorder::finish(const Recording::End& end) {
    if (std::exchange(is_finished_, true)) return;
    if (!pending_.ticks.empty()) write_pending();
    write(as_block(format_2::block_of(end)));
}

void Recorder::write(std::string_view bytes) {
    file_.write(bytes);
    file_.publish();
}

void Recorder::write_pending() {
    constexpr std::size_t most_bytes = most_bytes_a_second * ticks_per_segment / ticks_per_second;
    const Segment segment = std::exchange(pending_, {});
    for (thrift_ -= std::min<std::size_t>(thrift_, 1);; ++thrift_) {
        const std::string block = as_block(format_2::block_of(segment, degrees_of_thrift[thrift_]));
        if (block.size() <= most_bytes || thrift_ + 1 == degrees_of_thrift.size())
            return write(block);
    }
}

}  // namespace malecon
