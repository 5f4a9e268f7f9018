// A small problem with one tally of each kind, and made-up sums for it.
#pragma once

#include "problem/problem.hpp"
#include "results/normalise.hpp"
#include "results/result_file.hpp"
#include "results/statistics.hpp"

namespace clatter::test {

/// Two voxels of 1 x 2 x 3 cm: one of density 2, and one of vacuum.
inline Problem two_voxel_problem() {
  const Grid grid{uniform_axis(0, 2, 2), uniform_axis(0, 2, 1), uniform_axis(0, 3, 1)};
  return {.geometry = {.grid = grid,
                       .voxels = {0, 1},
                       .palette = {{0, 2.0, 0}, {1, 0.0, 1}},
                       .regions = {"œsophagus", "gap"}},
          .tallies = {{.name = "dose", .type = TallyType::mesh, .score = Score::dose, .mesh = grid},
                      {.name = "air",
                       .type = TallyType::regions,
                       .score = Score::kerma,
                       .medium = Material{.name = "air"}},
                      {.name = "spectrum",
                       .type = TallyType::mesh,
                       .score = Score::fluence,
                       .mesh = grid,
                       .energy_bins = uniform_axis(0, 0.06, 3)},
                      {.name = "image",
                       .type = TallyType::detector,
                       .score = Score::count,
                       .detector = {.u = {0, 3, 0}, .v = {0, 0, 1}},
                       .pixels = {3, 2}}}};
}

/// Two batches of 5 histories. Bin i scored 10 i and 30 i quanta: a mean of 4 i, +- 2 i.
inline RunState sample_state() {
  RunState state{{.histories = 10, .batch_size = 5}, {0.5, {0.25, 2, 3, 1}}, 80};
  for (std::uint64_t i = 0; i < sum_count(two_voxel_problem()); ++i) {
    state.sums.closed.push_back(Wide{40} * i);
    state.sums.squares.push_back(Wide{1000} * i * i);
    state.sums.open.push_back(0);
  }
  return state;
}

inline Result sample_result() {
  const Problem problem = two_voxel_problem();
  const auto [sums, quanta, next_judgement] = sample_state();
  Result result{"Tête\n\"one\"",
                "histories: 10\n",
                {{"/data/ct.nii", "0123456789abcdef"}},
                {.histories = 10,
                 .batches = 2,
                 .seed = ~std::uint64_t{0},
                 .complete = true,
                 .engine = {"A device", Layout::soa, Schedule::event, Reduction::atomic,
                            ReductionLoop::chunked, 64, 8, 4096, Math::fast},
                 .transport_seconds = 2,
                 .digest = digest(sums)},
                normalised_totals(sums, quanta)};
  for (std::size_t i = 0; i < problem.tallies.size(); ++i) {
    result.tallies.push_back(normalised_tally(problem, i, sums, quanta));
  }
  return result;
}

}  // namespace clatter::test
