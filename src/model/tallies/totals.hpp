// The totals, which every run scores. `source` is the sum of the others.
#pragma once

#include <array>
#include <cstddef>

namespace clatter {

inline constexpr std::array total_names{
    "source",        "deposited",     "deposited_surround", "missed",        "escaped_x_min",
    "escaped_x_max", "escaped_y_min", "escaped_y_max",      "escaped_z_min", "escaped_z_max"};
inline constexpr std::size_t total_count = total_names.size();

/// Under roulette these follow. The first then counts with `source`, and the second with the rest.
inline constexpr std::array roulette_names{"roulette_gained", "roulette_lost"};

}  // namespace clatter
