// Opens a map on another thread, so that the drive goes on meanwhile.
#pragma once

#include <malecon/engine/city.hpp>

#include <atomic>
#include <future>
#include <memory>

namespace malecon {

class CityLoader {
public:
    enum class Stage : std::uint8_t { reading, building };

    explicit CityLoader(std::string path);

    const std::string& path() const { return path_; }
    Stage stage() const { return stage_; }
    /// Null until it is done. Throws what opening the map threw.
    std::unique_ptr<City> take();

private:
    std::string path_;
    std::atomic<Stage> stage_ = Stage::reading;
    std::future<std::unique_ptr<City>> result_;  // last, since it waits for the thread
};

}  // namespace malecon
