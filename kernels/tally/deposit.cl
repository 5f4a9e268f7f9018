// Scores energy that is left at a point.
#pragma once

#include "tally/mesh.cl"
#include "tally/scores.cl"
#include "tally/track_score.cl"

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
  Float energy_left;  // in the electron, once it has lost what is deposited
} Site;

/// By Bragg and Gray: an electron that loses these quanta would lose that many more in the tally's
/// medium. The ratio is that of the whole stopping powers, at a random energy of those that it went
/// through. So a delta ray counts at its parent's energy, and no cut-off matters.
INLINE Int converted(const Model* model, Table ratios, const Particle* particle, Site site,
                     Int quanta, Mask active) {
  const Uint noise = rounding_noise(particle->random);
  Float energy = madd(energy_of(model, quanta), one_to_two(noise << 16) - 1.0f, site.energy_left);
  if (CHARGED_PASS) SET(particle->label > KIND_BITS, energy, float_of_bits(particle->label));
  const GridPlace place = place_on_grid(bounded(energy, 0x1p-10f, 50.0f), RATIO_GRID_BITS,
                                        bin_of_octave(RATIO_FIRST_OCTAVE, RATIO_GRID_BITS));
  const Int material = contents_of(model, medium_in(model, site.cell, active), active).material;
  const Float ratio =
      interpolate(model->plans, ratios, material * RATIO_NODES + place.bin, place.fraction, active);
  return to_int(madd(to_float(quanta), ratio, one_to_two(noise) - 1.0f));
}

INLINE void deposit_in(const Model* model, Scores* scores, DepositPlan plan,
                       const Particle* particle, Site site, Int quanta, Mask active) {
  const Int first_bin = plan.filters.first_bin + tag_offset(plan.filters, particle);
  if (has(model, particle_filters))
    active = active && takes_kind(plan.filters, kind_of(model, particle));
  if (has(model, converted_dose) && plan.stopping_ratios != 0) {
    quanta = converted(model, plan.stopping_ratios, particle, site, quanta, active);
  }
  if (has(model, structure_tallies) && plan.structures.cells != 0) {
    Int list =
        load_int(model->plans, plan.structures.cells, voxel_number(model, site.cell), active);
    for (active = active && list > 0; any_lane(active); active = active && list > 0) {
      const Membership link = load_membership(model->plans, plan.structures.lists, list, active);
      add_to_bins(scores, plan.filters.in_local_memory, first_bin + link.structure, quanta,
                  weight_of(particle), active);
      list = link.rest;
    }
    return;
  }
  const Int place = plan.by_region ? region_place(model, plan.by_region, site.region, active)
                                   : mesh_place(model, plan.mesh, site.cell, site.at, active);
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
    deposit_in(model, scores,
               (DepositPlan){plan->filters, plan->by_region, plan->mesh, plan->structures,
                             plan->stopping_ratios},
               particle, site, quanta, active);
  }
}
