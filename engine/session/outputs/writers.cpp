#include "writers.hpp"

#include "session/stage_parts.hpp"
#include "trace.hpp"

namespace malecon {

Writers::Writers(const Stage& stage, const SessionOptions& options) : warmup_(options.warmup) {
    const SessionFiles& files = options.files;
    if (!files.udp.empty()) feed_.emplace(files.udp, options.labels);
    if (!files.trace.empty()) trace_.emplace(files.trace);
    if (!files.log.empty()) log_.emplace(files.log);
    if (!files.recording.empty()) recorder_.emplace(files.recording, header_for(stage, options));
}

void Writers::add(const TickRecord& record, const Summary& summary) {
    if (recorder_) recorder_->add(record, summary);
    if (record.frame.tick <= warmup_) return;
    if (trace_) trace_->write(trace_line(record.frame));
    if (log_) log_->add(record);
    if (feed_) feed_->add(record);
    if ((record.frame.tick - warmup_) % ticks_per_segment == 1) publish_lines();
}

void Writers::finish(const Recording::End& end) {
    publish_lines();
    if (recorder_) recorder_->finish(end);
    if (feed_) feed_->finish();
    feed_.reset();
    trace_.reset();
    log_.reset();
    recorder_.reset();
}

void Writers::publish_lines() {
    if (trace_) trace_->publish();
    if (log_) log_->publish();
}

}  // namespace malecon
