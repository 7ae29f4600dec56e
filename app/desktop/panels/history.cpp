#include "history.hpp"

namespace malecon {

void History::record(const Sample& frame, double seconds) {
    if (open_seconds_ >= sample_seconds ||
        (open_seconds_ > 0 && frame.algorithm != open_.algorithm)) {
        for (double& figure : open_.figures) figure /= open_seconds_;
        samples_.push_back(open_);
        if (samples_.size() > capacity) samples_.pop_front();
        open_ = {};
        open_seconds_ = 0;
    }
    open_.algorithm = frame.algorithm;
    for (std::size_t i = 0; i < frame.figures.size(); ++i)
        open_.figures[i] += frame.figures[i] * seconds;
    open_seconds_ += seconds;
}

History::Comparison History::compare(Figure figure) const {
    constexpr int most_samples = 25;
    auto sample = samples_.rbegin();
    const auto mean_of_next_stretch = [&]() -> std::optional<double> {
        if (sample == samples_.rend()) return std::nullopt;
        double sum = 0;
        int count = 0;
        for (const Algorithm algorithm = sample->algorithm;
             sample != samples_.rend() && sample->algorithm == algorithm; ++sample)
            if (count < most_samples) {
                sum += sample->figures[static_cast<std::size_t>(figure)];
                ++count;
            }
        return sum / count;
    };
    const std::optional<double> now = mean_of_next_stretch();
    return {mean_of_next_stretch(), now};
}

}  // namespace malecon
