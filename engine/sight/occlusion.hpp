// What the PVS says of the places where the eyes are now.
#pragma once

#include <malecon/culling/pvs_cache.hpp>

#include "city/city.hpp"

namespace malecon {

class Occlusion {
public:
    /// Is told of ground that is about to be seen, on the thread that bakes it.
    using Foresee = std::function<void(const Rect&)>;

    Occlusion(
        const City& city, PvsMethod method, float range, Foresee foresee = [](const Rect&) {});

    Occlusion(const Occlusion&) = delete;
    Occlusion& operator=(const Occlusion&) = delete;
    ~Occlusion() = default;

    /// Takes effect from the next `follow`.
    void use(PvsMethod method);
    PvsMethod method() const { return method_; }

    /// `before` are the last tick's views: a renderer may show any view between the two.
    void follow(std::span<const View> before, std::span<const View> views);

    /// For a tick on which nothing needs the PVS.
    void rest() { cells_.clear(); }

    /// False where the PVS cannot speak for some eye. Then everything may be seen.
    bool is_known() const { return !cells_.empty(); }
    /// Where traffic may be seen, and which objects may be, from any of the eyes.
    const PatchSet& ground() const { return ground_; }
    std::span<const ObjectId> objects() const { return objects_; }
    std::span<const Cell> cells() const { return cells_; }

    std::optional<float> buildings_hidden_from(const View& view);
    double waited_seconds() const { return pvs_->waited_seconds(); }

private:
    bool add_cells(const View& before, const View& view);
    void merge_cells();
    void prefetch(const View& before, const View& view);

    const City& city_;
    float range_;
    Foresee foresee_;
    PvsMethod method_{};
    std::optional<PvsCache> pvs_;
    std::vector<Cell> cells_;
    std::vector<Cell> wanted_;
    PatchSet ground_;
    std::vector<ObjectId> objects_;
    std::vector<ObjectId> merged_;
};

}  // namespace malecon
