// Heights that keep to limits on their differences. Each new limit moves as few as it can.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

namespace malecon {

class Heights {
public:
    using Node = std::uint32_t;
    enum class Way : std::uint8_t { up, down };

    static constexpr float no_wish = std::numeric_limits<float>::quiet_NaN();

    explicit Heights(std::vector<float> heights)
        : heights_(std::move(heights)), limits_{Limits(heights_.size()), Limits(heights_.size())} {}

    float operator[](Node node) const { return heights_[node]; }

    /// From now on the two differ by `most` at most. They must do so already.
    void link(Node a, Node b, float most);
    /// From now on `upper` is at least `gap` above `lower`. It must be so already.
    void keep_above(Node upper, Node lower, float gap);
    /// Moves a node at least as far as `height`, and all others as far as their limits then need.
    void move(Node node, Way way, float height) { try_move(node, way, height, nobody); }
    /// From now on `upper` is at least `gap` above `lower`, by raising the one or sinking the
    /// other. False, with nothing changed, if the earlier limits forbid it.
    bool try_part(Node upper, Node lower, float gap, Way way);

    /// Other heights that keep to the limits: `wishes`, each moved as little as it must be, and
    /// only in one way. A node with `no_wish` keeps that if no limit ties it to one that has any.
    struct Envelopes {
        std::vector<float> raised;
        std::vector<float> lowered;
    };
    Envelopes envelopes(const std::vector<float>& wishes) const;
    /// Half way between the two envelopes, so that none misses its wish by more than any must.
    std::vector<float> nearest_to(const std::vector<float>& wishes) const;

private:
    /// Where one node goes, `other` follows to within `slack`.
    struct Limit {
        Node other;
        float slack;
    };
    using Limits = std::vector<std::vector<Limit>>;
    static constexpr Node nobody = ~0U;

    std::vector<float> envelope(Way way, std::vector<float> wishes) const;
    bool try_move(Node first, Way way, float height, Node fixed);

    std::vector<float> heights_;
    std::array<Limits, 2> limits_;  // by Way
};

}  // namespace malecon
