#pragma once

#include "history.hpp"

namespace malecon {

/// One graph for each figure, in the present panel, marked where the algorithm changed.
void show_graphs(const History& history);

}  // namespace malecon
