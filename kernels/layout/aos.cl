// Array of structures: a particle is a few float4 in a row.
#pragma once

#include "layout/particle.cl"

INLINE Particle load_particle(Bank bank, Int slot, Mask active) {
  ParticleFields loaded;
#pragma unroll
  for (int i = 0; i < PARTICLE_QUADS; ++i) {
    loaded.quads[i] = bank_quad(bank.data, slot * PARTICLE_QUADS, i, active);
  }
  return loaded.particle;
}

INLINE void store_fields(Bank bank, Int slot, Particle particle, uint fields, Mask active) {
  const ParticleFields stored = {particle};
  FOR_EACH_LANE(lane, active) {
    BANK_SPACE float4* record = bank.data + lane_of(slot, lane) * PARTICLE_QUADS;
#pragma unroll
    for (int i = 0; i < PARTICLE_QUADS; ++i) {
      if ((fields >> 4 * i & 15) != 0) record[i] = quad_lane_of(stored.quads[i], lane);
    }
  }
}

INLINE int load_event(Bank bank, uint slot) {
  return as_int(((BANK_SPACE const float*)bank.data)[slot * 4 * PARTICLE_QUADS + EVENT_FIELD]);
}

INLINE uint bytes_of_fields(uint fields) {
  uint quads = 0;
  for (int i = 0; i < PARTICLE_QUADS; ++i) quads += (fields >> 4 * i & 15) != 0;
  return quads * sizeof(float4);
}
