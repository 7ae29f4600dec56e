// The files that a session writes as it goes. A crash loses their last half second at most, and
// none replaces an old file before it holds a tick.
#pragma once

#include <malecon/session/stage.hpp>

#include "driver_log.hpp"
#include "live_feed.hpp"
#include "session/drive_file/recorder.hpp"

namespace malecon {

class Writers {
public:
    /// Throws InputError, as do the others.
    Writers(const Stage& stage, const SessionOptions& options);

    bool has_files() const { return trace_ || log_ || recorder_; }
    bool is_recording() const { return recorder_.has_value(); }
    /// `summary` is of the ticks before it.
    void add(const TickRecord& record, const Summary& summary);
    /// It writes nothing after this.
    void finish(const Recording::End& end);

private:
    void publish_lines();

    Tick warmup_;
    std::optional<OutputFile> trace_;
    std::optional<DriverLog> log_;
    std::optional<Recorder> recorder_;
    std::optional<LiveFeed> feed_;
};

}  // namespace malecon
