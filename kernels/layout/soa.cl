// Structure of arrays: each field of the particles is an array of scalars.
#pragma once

#include "layout/particle.cl"

INLINE BANK_SPACE float* field_array(Bank bank, int field) {
  return (BANK_SPACE float*)bank.data + field * bank.slots;
}

INLINE Particle load_particle(Bank bank, Int slot, Mask active) {
  ParticleFields loaded;
#pragma unroll
  for (int i = 0; i < PARTICLE_WORDS; ++i) {
    loaded.fields[i] = bank_float(field_array(bank, i), slot, active);
  }
  return loaded.particle;
}

INLINE void store_fields(Bank bank, Int slot, Particle particle, uint fields, Mask active) {
  const ParticleFields stored = {particle};
  FOR_EACH_LANE(lane, active) {
#pragma unroll
    for (int i = 0; i < PARTICLE_WORDS; ++i) {
      if ((fields >> i & 1) == 0) continue;
      field_array(bank, i)[lane_of(slot, lane)] = float_lane_of(stored.fields[i], lane);
    }
  }
}

INLINE int load_event(Bank bank, uint slot) { return as_int(field_array(bank, EVENT_FIELD)[slot]); }

INLINE uint bytes_of_fields(uint fields) {
  return popcount(fields & ((1U << PARTICLE_WORDS) - 1)) * sizeof(float);
}
