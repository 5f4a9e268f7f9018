// Scores energy that is left at a point.
#pragma once

#include "tally/bins.cl"
#include "tally/scores.cl"

/// Lets a CPU fetch a voxel's bin while the interaction that will add to it is sampled.
INLINE void expect_deposit(const Model* model, const Scores* scores, Vec at, Mask active) {
#if WIDTH > 1 && defined(__x86_64__)
  if (!has(model, FEATURE_VOXEL_TALLY)) return;
  const IntLanes voxel = {voxel_number(model, cell_at(model, at, active))};
  __global const ulong* bins = scores->batch + model->setup->tallies.voxel_tally;
#pragma unroll
  for (int lane = 0; lane < WIDTH; ++lane) {
    __builtin_prefetch((const void*)(size_t)(bins + voxel.each[lane]), 1);
  }
#endif
}

INLINE void deposit(const Model* model, Scores* scores, Cell cell, Vec at, Int region, Int quanta,
                    Mask active) {
  const TallySetup* tallies = &model->setup->tallies;
  active = active && quanta > 0;
  if (has(model, FEATURE_SURROUND)) {
    add_to_total(scores, TOTAL_SURROUND, quanta, active && region < 0);
    active = active && region >= 0;
  }
  add_privately(&scores->deposited, quanta, active);
  if (has(model, FEATURE_VOXEL_TALLY)) {
    add_to_bins(scores, false, tallies->voxel_tally + voxel_number(model, cell), quanta, active);
  }
  if (!has(model, FEATURE_DEPOSIT_TALLIES) || !any_lane(active)) return;
  for (int number = 0; number < tallies->first_track; ++number) {
    const Plan plan = tally_plan(model, number);
    const bool cuts = has(model, FEATURE_CUT_VOXELS) && plan->cuts_voxels;
    const Int place = plan->type == TALLY_REGIONS
                          ? region
                          : mesh_place(plan, mesh_bin(model, plan, cuts, cell, at, active));
    add_to_bins(scores, plan->in_local_memory, plan->first_bin + place, quanta,
                active && place >= 0);
  }
}
