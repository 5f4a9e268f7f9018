// An X-ray tube's focal spot, which is an even rectangle, and its bowtie.
#pragma once

#include "source/beam.cl"

INLINE void spread_over_spot(const SourcePlan* source, Ray* ray, Random* random, Mask active) {
  const Float a = uniform_signed(random, active);
  const Float b = uniform_signed(random, active);
  ray->position = moved(moved(ray->position, vec_of(source->spot_u), a), vec_of(source->spot_v), b);
}

/// The bowtie's thickness along a direction, in cm.
INLINE Float bowtie_path(const Model* model, const BowtiePlan* bowtie, Vec direction, Mask active) {
  const Float tangent =
      quotient(inner(direction, vec_of(bowtie->across)), inner(direction, vec_of(bowtie->along)));
  const Float place =
      bounded(madd(tangent, bowtie->scale, bowtie->offset), 0.0f, BOWTIE_STEPS - 0.001f);
  return interpolate(model->plans, bowtie->paths, to_int(place), place - to_float(to_int(place)),
                     active);
}

INLINE Mask passes_bowtie(const Model* model, const BowtiePlan* bowtie, Emission emission,
                          Random* random, Mask active) {
  return free_paths(random, active) >
         bowtie_path(model, bowtie, emission.ray.direction, active) *
             by_energy(model, bowtie->attenuation, emission.radiation.energy, active);
}
