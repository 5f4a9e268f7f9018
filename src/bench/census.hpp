// What lies behind a configuration's rate: the state that it moves and the lanes that it fills.
#pragma once

#include <string_view>

#include "bench/race.hpp"

namespace clatter {

/// The start of the columns that give the share of lanes busy in a step.
inline constexpr std::string_view lanes_column_prefix = "lanes_";

/// Adds to each row of a race its kernels' needs, and what an instrumented run of it counts.
void add_census(Rows& rows, Race& race, const Device& device, Observer& observer);

/// The bytes of particle state that a history moves through global memory.
double global_state_bytes(const Row& row);

}  // namespace clatter
