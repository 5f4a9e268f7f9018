// A history's first particle: from which source, and where it enters the world.
#pragma once

#include "source/emission.cl"
#include "source/energy.cl"

typedef struct {
  Ray ray;
  Float energy;
  Int kind;
} Primary;

INLINE Primary sample_primary(const Model* model, Random* random, Mask active) {
  const SourceSetup* sources = &model->setup->sources;
  const bool many = has(model, FEATURE_MANY_SOURCES);
  const Int chosen = many ? sample_alias(model, sources->alias, sources->count, random, active) : 0;
  Primary primary = {0};
  Mask open = active;
  do {  // once for each source that some lane chose
    const int number = lane_of(chosen, lowest_bit(lane_bits(open)));
    const Mask these = open && chosen == number;
    SourcePlan source = sources->only;
    if (many) source = ((__global const SourcePlan*)(words_of(model) + sources->plans))[number];
    const Ray ray = emit_ray(model, &source, random, these);
    set_vec(these, &primary.ray.position, ray.position);
    set_vec(these, &primary.ray.direction, ray.direction);
    SET(these, primary.ray.behind, ray.behind);
    const Float energy = source_energy(model, &source, random, these);
    SET(these, primary.energy, energy);
    SET(these, primary.kind, (Int)source.kind);
    open = open && !these;
  } while (WIDTH > 1 && many && any_lane(open));
  return primary;
}

/// The stretch of a ray that lies in the world, as distances from its position.
typedef struct {
  Float enter, leave;
} Passage;

INLINE void narrow_passage(Passage* passage, Float low, Float high, Float at, Float direction) {
  const Mask parallel = fabs(direction) < 1e-20f;
  const Float inverse = quotient(1.0f, direction);
  const Float to_low = (low - at) * inverse;
  const Float to_high = (high - at) * inverse;
  SET(!parallel, passage->enter, greater(passage->enter, lesser(to_low, to_high)));
  SET(!parallel, passage->leave, lesser(passage->leave, greater(to_low, to_high)));
  SET(parallel && (at < low || at > high), passage->leave, (Float)-1e30f);
}

INLINE Passage passage_through(Box box, Ray ray) {
  Passage passage = {-ray.behind, 1e30f};
  narrow_passage(&passage, box.low.x, box.high.x, ray.position.x, ray.direction.x);
  narrow_passage(&passage, box.low.y, box.high.y, ray.position.y, ray.direction.y);
  narrow_passage(&passage, box.low.z, box.high.z, ray.position.z, ray.direction.z);
  return passage;
}
