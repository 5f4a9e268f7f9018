// The tallies as kernels/tally/ scores them: where their bins lie, and what a quantum is worth.
#pragma once

#include <cstdint>
#include <vector>

#include "physics/photon_tables.hpp"
#include "problem/problem.hpp"
#include "results/sums.hpp"
#include "transport/world.hpp"

namespace clatter {

/// 16 KiB a group, which leaves a GPU its full occupancy.
inline constexpr std::size_t most_local_bins = 2048;

struct TallyLayout {
  std::size_t bins = 0;
  std::vector<std::uint32_t> local_targets;  // the batch's bin for each of the histogram's
  Quanta quanta;
};

/// No particle counts for more than `highest` MeV.
TallyLayout add_tally_plans(TableBuffer& buffer, const World& world, const Problem& problem,
                            const PhotonTables& photons, double highest, shared::Setup& setup);

}  // namespace clatter
