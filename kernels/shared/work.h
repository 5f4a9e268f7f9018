// What the host asks of a launch, and what the launch answers.
#pragma once

enum { ALWAYS };

// What a particle does next, in each pass, and the feature that this needs. The event schedule has
// a kernel for each.
// clang-format off
#define PHOTON_EVENTS(X) \
  X(COMPTON, compton, ALWAYS) \
  X(RAYLEIGH, rayleigh, FEATURE_RAYLEIGH) \
  X(ABSORPTION, absorption, ALWAYS) \
  X(PAIR, pair, FEATURE_PAIR)
#define CHARGED_EVENTS(X) \
  X(HINGE, hinge, ALWAYS) \
  X(COLLISION, collision, ALWAYS) \
  X(STOP, stop, ALWAYS)
// clang-format on

#define EVENT_NUMBER(NAME, name, features) EVENT_##NAME,
enum { EVENT_BIRTH, EVENT_FLIGHT, PHOTON_EVENTS(EVENT_NUMBER) CHARGED_EVENTS(EVENT_NUMBER) };

/// Particles are float4 records: three for a photon and for any particle in a queue, and one more
/// for the state of a charged particle's step.
enum { PHOTON_QUADS = 3, CHARGED_QUADS = 4, QUEUED_QUADS = 3 };

/// The most that one particle adds to one queue before its schedule looks whether that is full.
enum { MOST_SECONDARIES_A_TURN = 8 };

/// Secondaries wait in a ring, whose 32-bit positions wrap.
typedef struct {
  unsigned head;  // the first entry that is still needed
  unsigned mask;  // the ring's size less one
  unsigned room;  // work pauses once so many entries wait; the rest of the ring takes stragglers
} Ring;

/// A round gives out tickets: first for the particles in the pass's own queue, then for histories.
typedef struct {
  unsigned queued, tickets;
  unsigned history_low, history_high;
  unsigned chunk;  // tickets that a work-item claims at once; a power of two
  unsigned turns;  // after so many, a launch ends
  unsigned stamp;  // tells this launch from the others
  unsigned slots, rows;
  Ring photon_ring, charged_ring;
} Work;

typedef struct {
  unsigned next_ticket;
  unsigned unfinished;  // the stamp of the last launch that left work
  unsigned gap[62];     // each busy counter has a cache line of its own
  unsigned photon_tail;
  unsigned second_gap[63];
  unsigned charged_tail;
} Counters;
