// Opens a venue on another thread, so that the drive goes on meanwhile.
#pragma once

#include <atomic>
#include <future>

#include "venue.hpp"

namespace malecon {

class VenueLoader {
public:
    enum class Stage : std::uint8_t { reading, building };

    /// A scenario, a recording or a map, by the ending of `path`; otherwise as `options` has it.
    VenueLoader(std::filesystem::path path, Options options);

    const std::filesystem::path& path() const { return path_; }
    Stage stage() const { return stage_; }
    /// Nothing until it is done. Throws what opening it threw.
    std::optional<Venue> take();

private:
    std::filesystem::path path_;
    std::atomic<Stage> stage_ = Stage::reading;
    std::future<Venue> result_;  // last, since it waits for the thread
};

}  // namespace malecon
