#include "venue_loader.hpp"

#include "cli/commands.hpp"

namespace malecon {

VenueLoader::VenueLoader(std::filesystem::path path, Options options) : path_(std::move(path)) {
    options.city.clear();
    const std::string command = command_for(path_);
    if (command == "play")
        options.scenario_path = path_;
    else if (command == "replay")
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
