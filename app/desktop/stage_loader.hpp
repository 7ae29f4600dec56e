// Opens a stage on another thread, so that the drive goes on meanwhile.
#pragma once

#include <malecon/session/stage.hpp>

#include <atomic>
#include <future>

namespace malecon {

class StageLoader {
public:
    explicit StageLoader(Source source);

    const Source& source() const { return source_; }
    /// Whether it has read the city, and is building it.
    bool is_building() const { return is_building_; }
    /// Nothing until it is done. Throws what opening it threw.
    std::optional<Stage> take();

private:
    Source source_;
    std::atomic<bool> is_building_ = false;
    std::future<Stage> result_;  // last, since it waits for the thread
};

}  // namespace malecon
