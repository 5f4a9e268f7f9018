// The filters that any tally may have. Each turns something about the particle into an index on an
// axis before those of the places.
#pragma once

#include "layout/particle.cl"

typedef __global const TallyPlan* Plan;

INLINE Plan tally_plan(const Model* model, int number) {
  return (Plan)(words_of(model->plans) + model->setup->tallies.plans) + number;
}

INLINE Mask counts_up_to(Int index, int count) { return uint_of_bits(index) < (uint)count; }

/// Negative for a region that the tally leaves out.
INLINE Int region_place(const Model* model, int by_region, Int region, Mask active) {
  if (!has(model, chosen_regions) || by_region == 1) return region;
  return load_int(model->plans, by_region, region, active && region >= 0);
}

INLINE Int tag_offset(FilterPlan filters, const Particle* particle) {
  return (tag_of(particle) >> filters.tag_shift & filters.tag_mask) * filters.tag_stride;
}

INLINE Mask takes_kind(FilterPlan filters, Int kind) {
  return ((Int)filters.kinds >> kind & 1) != 0;
}

/// The particle's first bin; negative where a filter leaves it out.
INLINE Int first_bin_of(const Model* model, FilterPlan filters, const Particle* particle,
                        Mask active) {
  const Int first = filters.first_bin + tag_offset(filters, particle);
  if (filters.energy_bins == 0) return first;
  // A bin holds its upper edge, so the host stores the float just above each edge.
  const Int bin = find_bin(model->plans, filters.energy_edges, particle->energy, -1,
                           filters.energy_bins, active);
  return counts_up_to(bin, filters.energy_bins) ? first + bin * filters.energy_stride : (Int)-1;
}
