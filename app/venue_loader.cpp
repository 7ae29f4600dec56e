#include "venue_loader.hpp"

#include <strings.h>

namespace malecon {

VenueLoader::VenueLoader(std::filesystem::path path, Options options) : path_(std::move(path)) {
    options.city.clear();
    if (strcasecmp(path_.extension().c_str(), ".toml") == 0)
        options.scenario_path = path_;
    else if (strcasecmp(path_.extension().c_str(), ".drive") == 0)
        options.recording = path_;
    else
        options.city = path_;
    result_ = std::async(std::launch::async, open_venue, std::move(options),
                         [this] { stage_ = Stage::building; });
}

std::optional<Venue> VenueLoader::take() {
    if (result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return result_.get();
}

}  // namespace malecon
