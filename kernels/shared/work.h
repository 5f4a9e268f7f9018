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

/// A GPU does only about 1e9 atomic additions a second on one counter. So a queue has shards, and
/// a work-group adds to one of them.
enum { MOST_SHARDS = 16 };

/// Secondaries wait in a ring of rows, with an entry for each shard. Its 32-bit positions wrap.
typedef struct {
  unsigned head;  // the first row that is still needed
  unsigned mask;  // the ring's size less one
  unsigned room;  // work pauses once so many rows wait; the rest of the ring takes stragglers
} Ring;

/// A round gives out tickets: first for the entries of the pass's own queue, then for histories.
typedef struct {
  unsigned queued, tickets;
  unsigned history_low, history_high;
  unsigned chunk;  // tickets that a work-item claims at once; a power of two
  unsigned turns;  // after so many, a launch ends
  unsigned stamp;  // tells this launch from the others
  unsigned slots, rows;
  unsigned shard_bits;
  Ring photon_ring, charged_ring;
} Work;

/// Each busy counter has a cache line of its own.
typedef struct {
  unsigned count, gap[31];
} Counter;

typedef struct {
  Counter tickets;
  Counter photon_tails[MOST_SHARDS], charged_tails[MOST_SHARDS];
  unsigned unfinished;           // the stamp of the last launch that left work
  unsigned filled[MOST_SHARDS];  // the rows of the pass's own queue that hold a particle, by shard
} Counters;
