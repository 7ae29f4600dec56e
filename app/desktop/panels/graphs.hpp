#pragma once

#include "history.hpp"

namespace malecon {

/// One graph for each figure, in the present panel, marked where the algorithm changed.
/// The user chooses whether the last three are `of_people` or of cars.
void show_graphs(const History& history, bool& of_people);

}  // namespace malecon
