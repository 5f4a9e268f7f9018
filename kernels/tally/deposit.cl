// Scores energy that is left at a point.
#pragma once

#include "tally/mesh.cl"
#include "tally/scores.cl"

/// Lets a CPU fetch a voxel's bin while the interaction that will add to it is sampled.
INLINE void expect_deposit(const Model* model, const Scores* scores, Vec at, Mask active) {
#if WIDTH > 1 && defined(__x86_64__)
  if (!has(model, voxel_tally)) return;
  const IntLanes voxel = {voxel_number(model, cell_at(model, at, active))};
  __global const ulong* bins = scores->batch + model->setup->tallies.voxel_tally;
#pragma unroll
  for (int lane = 0; lane < WIDTH; ++lane) {
    __builtin_prefetch((const void*)(size_t)(bins + voxel.each[lane]), 1);
  }
#endif
}

/// A point, with its voxel and that voxel's region.
typedef struct {
  Cell cell;
  Vec at;
  Int region;
} Site;

INLINE void deposit_in(const Model* model, Scores* scores, DepositPlan plan,
                       const Particle* particle, Site site, Int quanta, Mask active) {
  const Int first_bin = plan.filters.first_bin + tag_offset(plan.filters, particle);
  const Int place =
      plan.by_region ? site.region : mesh_place(model, plan.mesh, site.cell, site.at, active);
  add_to_bins(scores, plan.filters.in_local_memory, first_bin + place, quanta, weight_of(particle),
              active && place >= 0);
}

INLINE void deposit(const Model* model, Scores* scores, const Particle* particle, Site site,
                    Int quanta, Mask active) {
  const TallySetup* tallies = &model->setup->tallies;
  const Int weight = weight_of(particle);
  active = active && quanta > 0;
  if (has(model, surround)) {
    add_to_total(scores, TOTAL_SURROUND, quanta, weight, active && site.region < 0);
    active = active && site.region >= 0;
  }
  add_privately(&scores->deposited, quanta, weight, active);
  if (has(model, voxel_tally)) {
    const Int bin = tallies->voxel_tally + voxel_number(model, site.cell);
    add_to_bins(scores, false, bin, quanta, weight, active);
  }
  if (!has(model, deposit_tallies) || !any_lane(active)) return;
  if (SPECIALISED)
    deposit_in(model, scores, tallies->first_deposit, particle, site, quanta, active);
  if (SPECIALISED && !has(model, more_deposit_tallies)) return;
  for (int number = SPECIALISED; number < tallies->first_track; ++number) {
    const Plan plan = tally_plan(model, number);
    deposit_in(model, scores, (DepositPlan){plan->filters, plan->by_region, plan->mesh}, particle,
               site, quanta, active);
  }
}
