// Everything that decides a result's bits, apart from the number of histories.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/settings.hpp"
#include "problem/geometry.hpp"
#include "problem/source.hpp"
#include "problem/tally.hpp"

namespace clatter {

struct Problem {
  Geometry geometry;
  std::vector<Source> sources;
  PhysicsSettings physics;
  std::vector<Tally> tallies;
  std::uint64_t seed = 1;
};

// A history adds about 2^24 quanta to a bin at most. These limits keep a batch's sum within 64
// bits, and the sum of the batches' squares within 128.
inline constexpr std::uint64_t max_batch_size = std::uint64_t{1} << 30;
inline constexpr std::uint64_t max_histories = 1'000'000'000'000'000;

}  // namespace clatter
