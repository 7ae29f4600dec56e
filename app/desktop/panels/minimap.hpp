// The streets around the driver, heading up, and what the algorithms are doing there.
#pragma once

#include <malecon/session/session.hpp>

namespace malecon {

class Minimap {
public:
    void show(const Session& session);

private:
    float radius_ = 260;  // metres; the mouse wheel changes it
};

}  // namespace malecon
