#include "samples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace malecon {
namespace {

constexpr double first_bucket = 1e-4;
constexpr double widening = 1.01;

}  // namespace

double Samples::sum() const { return std::accumulate(values_.begin(), values_.end(), 0.0); }

double Samples::percentile(double share) const {
    if (values_.empty()) return 0;
    std::vector<float> sorted = values_;
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(
                      std::max(std::ceil(share * static_cast<double>(size())), 1.0)) -
                  1];
}

Samples Samples::means_of_parts(std::size_t count) const {
    count = std::min(count, size());
    Samples means;
    for (std::size_t i = 0; i < count; ++i) {
        const auto start_of = [&](std::size_t part) {
            return values_.begin() + static_cast<std::ptrdiff_t>(part * size() / count);
        };
        means.add(std::accumulate(start_of(i), start_of(i + 1), 0.0) /
                  static_cast<double>(start_of(i + 1) - start_of(i)));
    }
    return means;
}

void Tally::add(double value) {
    const double bucket =
        std::ceil(std::log(std::max(value / first_bucket, 1.0)) / std::log(widening));
    ++buckets_[std::min(static_cast<std::size_t>(bucket), buckets_.size() - 1)];
    ++count_;
    sum_ += value;
    most_ = std::max(most_, value);
}

double Tally::percentile(double share) const {
    std::uint64_t below = 0;
    for (std::size_t i = 0; i < buckets_.size(); ++i) {
        below += buckets_[i];
        if (static_cast<double>(below) >= share * static_cast<double>(count_))
            return std::min(first_bucket * std::pow(widening, i), most_);
    }
    return most_;
}

}  // namespace malecon
