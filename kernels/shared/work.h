// What the host asks of a launch, and what the launch answers.
#pragma once

// What a particle does next, in each pass, and the feature that this needs. The event schedule has
// a kernel for each.
// clang-format off
#define PHOTON_EVENTS(X) \
  X(COMPTON, compton, always) \
  X(RAYLEIGH, rayleigh, rayleigh) \
  X(ABSORPTION, absorption, always) \
  X(PAIR, pair, pair)
#define CHARGED_EVENTS(X) \
  X(HINGE, hinge, always) \
  X(COLLISION, collision, always) \
  X(STOP, stop, always)
// clang-format on

#define EVENT_NUMBER(NAME, name, feature) EVENT_##NAME,
enum { EVENT_BIRTH, EVENT_FLIGHT, PHOTON_EVENTS(EVENT_NUMBER) CHARGED_EVENTS(EVENT_NUMBER) };

// The words of kernels/layout/particle.cl's fields, which that file checks: those that go through a
// queue, and those that a pass adds.
#define CARRIED_WORDS(weights, tags, fine_positions) \
  (10 + (weights) + (tags) + 3 * (fine_positions))
#define PASS_WORDS(charged) (2 + 4 * (charged))
#define QUADS_FOR(words) (((words) + 3) / 4)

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
