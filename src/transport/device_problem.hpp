// A problem turned into what kernels read. It does not depend on the device or the engine.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/table_buffer.hpp"
#include "problem/problem.hpp"
#include "support/progress.hpp"
#include "transport/tally_plans.hpp"

namespace clatter {

struct DeviceProblem {
  shared::Setup setup{};
  TableBuffer tables;
  std::vector<std::uint8_t> voxels;
  TallyLayout tallies;

  /// Whether any of these shared::Feature bits is set.
  [[nodiscard]] bool has(int features) const { return (setup.features & features) != 0; }
};

/// Says on `progress` how electrons will be treated, and why.
DeviceProblem prepare_for_device(const Problem& problem, Progress& progress);

}  // namespace clatter
