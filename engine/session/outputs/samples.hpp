// Measurements of one thing. All figures are 0 while there are none.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace malecon {

/// Keeps them all, for a run of known length.
class Samples {
public:
    void add(double value) { values_.push_back(static_cast<float>(value)); }
    std::size_t size() const { return values_.size(); }
    double sum() const;
    double mean() const { return values_.empty() ? 0 : sum() / static_cast<double>(size()); }
    /// The least value that `share` of them do not exceed.
    double percentile(double share) const;
    /// Of up to `count` runs of them, in order.
    Samples means_of_parts(std::size_t count) const;

private:
    std::vector<float> values_;
};

/// Takes the same memory however long a drive goes on.
class Tally {
public:
    /// `value` is not negative.
    void add(double value);
    std::uint64_t size() const { return count_; }
    double mean() const { return count_ == 0 ? 0 : sum_ / static_cast<double>(count_); }
    double most() const { return most_; }
    /// As Samples has it, or up to 1% more, between a ten-thousandth and a million.
    double percentile(double share) const;

private:
    std::array<std::uint32_t, 2400> buckets_{};  // each 1% wider than the one before
    std::uint64_t count_ = 0;
    double sum_ = 0;
    double most_ = 0;
};

}  // namespace malecon
