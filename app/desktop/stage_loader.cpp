#include "stage_loader.hpp"

namespace malecon {

StageLoader::StageLoader(Source source) : source_(std::move(source)) {
    result_ = std::async(std::launch::async,
                         [this] { return Stage(source_, [this] { is_building_ = true; }); });
}

std::optional<Stage> StageLoader::take() {
    if (result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return result_.get();
}

}  // namespace malecon
