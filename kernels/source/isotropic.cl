// A point that emits evenly in all directions.
#pragma once

#include "source/ray.cl"

INLINE Ray emit_isotropic(const Model* model, const SourcePlan* source, Random* random,
                          Mask active) {
  return (Ray){vec_of(source->beam.origin), isotropic_direction(random, active), 0.0f};
}
