// Scores the fluence of electrons or positrons: each straight stretch, at one random point of it.
#pragma once

#include "tally/deposit.cl"

/// `energy` is the particle's at that point.
INLINE void score_stretch(const Model* model, Scores* scores, const Particle* particle, Site site,
                          Float energy, Float length, Mask active) {
  if (!has(model, charged_fluence)) return;
  const TallySetup* tallies = &model->setup->tallies;
  Particle there = *particle;
  there.energy = energy;
  for (int number = tallies->first_stretch; number < tallies->count; ++number) {
    const Plan plan = tally_plan(model, number);
    const Mask counts =
        active && site.region >= 0 && takes_kind(plan->filters, kind_of(model, particle));
    if (!any_lane(counts)) continue;
    const Int first_bin = first_bin_of(model, plan->filters, &there, counts);
    const Int place = plan->by_region ? region_place(model, plan->by_region, site.region, counts)
                                      : mesh_place(model, plan->mesh, site.cell, site.at, counts);
    add_rounded(scores, plan->filters, first_bin + place,
                length * plan->track.quanta_per_unit * to_float(weight_of(particle)),
                rounding_noise(particle->random), counts && first_bin >= 0 && place >= 0);
  }
}
