// What tunnel walls hide of the traffic: from eyes within them, and from eyes outside.
#pragma once

#include "static_culling.hpp"

namespace malecon {

class TunnelSight {
public:
    TunnelSight(const City& city, StaticCuller& culler);

    /// Where traffic may be seen. Null unless every eye is in a tunnel.
    const PatchSet* ground_seen_from(std::span<const View> views);
    /// True proves that `car` is within tunnels of which `occlusion` keeps nothing.
    bool encloses(const Car& car, const Occlusion& occlusion) const;

private:
    void add(const Rect& area);

    const City& city_;
    StaticCuller& culler_;
    Selection selection_;
    PatchSet ground_;
};

}  // namespace malecon
