// A particle's fields. This one list gives both layouts: four fields in a row make a float4.
#pragma once

#include "core/model.cl"
#include "shared/work.h"

/// A photon's label, for detectors.
enum { UNSCATTERED, ONE_COMPTON, ONE_RAYLEIGH, OTHER_SCATTER };

typedef struct {
  Vec position;
  Float energy;  // kinetic
  Vec direction;
  Int event;  // what it does next; a slot that waits for a birth is empty
  Random random;
  Int medium;  // of the voxel in which the event happens
  Int label;   // a photon's scatter class, or a charged particle's kind
#if CHARGED_PASS
  Float to_hinge;      // in steps
  Float after_hinge;   // what will be left of that hinge's step
  Float to_collision;  // in mean free paths
  Float unused;
#endif
} Particle;

enum { PARTICLE_QUADS = CHARGED_PASS ? CHARGED_QUADS : PHOTON_QUADS, EVENT_FIELD = 7 };

typedef union {
  Particle particle;
  Quad quads[PARTICLE_QUADS];
  Float fields[4 * PARTICLE_QUADS];
} ParticleFields;

/// The particles in flight, in global memory. A layout supplies load_particle, store_particle
/// and load_event.
typedef struct {
  __global float4* data;
  uint slots;
} Bank;
