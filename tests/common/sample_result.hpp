// A small problem with one tally of each kind, and made-up sums for it.
#pragma once

#include "model/problem.hpp"
#include "result/normalise.hpp"
#include "result/result.hpp"
#include "result/statistics.hpp"

namespace clatter::test {

/// Two voxels of 1 x 2 x 3 cm: one of density 2, and one of vacuum.
inline Problem two_voxel_problem() {
  const Grid grid{uniform_axis(0, 2, 2), uniform_axis(0, 2, 1), uniform_axis(0, 3, 1)};
  const Geometry geometry{.grid = grid,
                          .voxels = {0, 1},
                          .palette = {{0, 2.0, 0}, {1, 0.0, 1}},
                          .regions = {"œsophagus", "gap"}};
  return {.geometry = std::make_shared<Geometry>(geometry),
          .tallies = {
              {"dose", Mesh{grid}, Score::dose},
              {"air", Regions{}, Score::kerma, Material{.name = "air"}},
              {"spectrum", Mesh{grid}, Score::fluence, {}, {EnergyBins{uniform_axis(0, 0.06, 3)}}},
              {"image", Detector{{.u = {0, 3, 0}, .v = {0, 0, 1}}, {3, 2}}, Score::count}}};
}

/// Two batches of 5 histories. Bin i scored 10 i and 30 i quanta: a mean of 4 i, +- 2 i.
inline Result sample_result() {
  const Problem problem = two_voxel_problem();
  const std::size_t bins = sum_count(problem);
  std::vector<Wide> closed;
  std::vector<Wide> squares;
  const std::vector<std::uint64_t> open(bins);
  for (std::uint64_t i = 0; i < bins; ++i) {
    closed.push_back(Wide{40} * i);
    squares.push_back(Wide{1000} * i * i);
  }
  const SumsPiece sums{0, closed, squares, open};
  Digest digest(bins);
  digest.add(sums);
  const PackedIntegers zeros(bins);
  Result result{.title = "Tête\n\"one\"",
                .deck = "histories: 10\n",
                .inputs = {{"/data/ct.nii", "0123456789abcdef"}},
                .run = {.histories = 10,
                        .batches = 2,
                        .batch_size = 5,
                        .seed = ~std::uint64_t{0},
                        .complete = true,
                        .engine = {"A device", Layout::soa, Schedule::event, Reduction::atomic,
                                   ReductionLoop::chunked, 64, 8, 4096, Math::fast},
                        .transport_seconds = 2,
                        .digest = digest.hex()},
                .state = RunState{{0.5, {0.25, 2, 3, 1}}, 80, zeros, zeros, zeros}};
  result.state->closed.pack(0, sums.closed);
  result.state->squares.pack(0, sums.squares);

  const Normalisers all =
      normalisers_of(problem, World(*problem.geometry, world_box(problem)), result.state->quanta);
  const Batching batching{10, 5};
  for (const Normaliser& each : all.totals)
    each.fill(result.totals.emplace_back(each.blank(batching)), batching, sums);
  for (const Normaliser& each : all.tallies)
    each.fill(result.tallies.emplace_back(each.blank(batching)), batching, sums);
  return result;
}

}  // namespace clatter::test
