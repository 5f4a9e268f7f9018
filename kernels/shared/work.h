// What the host asks of a launch, and what the launch answers.
#pragma once

// What a particle does next. After birth and flight, each pass lists the frequent interactions,
// which `scatter` handles, and then the rare ones, which `collide` does.
#define PHOTON_EVENTS(X) X(COMPTON) X(RAYLEIGH) X(ABSORPTION) X(PAIR) X(ESCAPE)
#define CHARGED_EVENTS(X) X(HINGE) X(COLLISION) X(STOP)

#define EVENT_NUMBER(NAME) EVENT_##NAME,
enum { EVENT_BIRTH, EVENT_FLIGHT, PHOTON_EVENTS(EVENT_NUMBER) PHOTON_EVENT_COUNT };
enum { BEFORE_CHARGED_EVENTS = EVENT_FLIGHT, CHARGED_EVENTS(EVENT_NUMBER) CHARGED_EVENT_COUNT };
#define EVENT_COUNT(charged) ((charged) ? (int)CHARGED_EVENT_COUNT : (int)PHOTON_EVENT_COUNT)
#define FIRST_RARE_EVENT(charged) ((charged) ? (int)EVENT_COLLISION : (int)EVENT_ABSORPTION)

// The words of kernels/layout/particle.cl's fields, which that file checks: those that go through a
// queue, and those that a pass adds.
#define CARRIED_WORDS(weights, tags, fine_positions) \
  (10 + (weights) + (tags) + 3 * (fine_positions))
#define PASS_WORDS(charged, bends) (((charged) ? 6 : 2) + 2 * (bends))
#define QUADS_FOR(words) (((words) + 3) / 4)

/// The most that one particle adds to one queue before its schedule looks whether that is full.
/// Weight windows add a copy for each flight.
enum { MOST_SECONDARIES_A_TURN = 8, MOST_FLIGHTS_A_TURN = 16 };

/// A GPU does only about 1e9 atomic additions a second on one counter. So the queues and the
/// tickets have shards, and a work-group uses one of them.
enum { MOST_SHARDS = 16 };

/// Secondaries wait in a ring of rows, with an entry for each shard. Its 32-bit positions wrap.
typedef struct {
  unsigned head;  // the first row that is still needed
  unsigned mask;  // the ring's size less one
  unsigned room;  // work pauses once so many rows wait; the rest of the ring takes stragglers
} Ring;

/// The round's history n takes the particle first + (n step + phase) / 2^32 of a window on a phase
/// space. A step of 0 stands for 2^32.
typedef struct {
  unsigned first, step, phase;
} Window;

/// History number n is turn n / B of beamlet n mod B. With `turns` above 0 they run in another
/// order: that many turns of one beamlet, then of the next, each into a slot of its own.
typedef struct {
  unsigned first_beamlet, first_turn, turns, first_slot;
} Sweep;

/// A round gives out tickets: first for the entries of the pass's own queue, then for histories.
typedef struct {
  unsigned queued, tickets;
  unsigned history_low, history_high;
  unsigned chunk;  // tickets that a work-item claims at once; a power of two
  unsigned turns;  // after so many, a launch ends
  unsigned stamp;  // tells this launch from the others
  unsigned slots;
  unsigned shard_bits;
  Ring photon_ring, charged_ring;
  Window window;
  Sweep sweep;
} Work;

/// Where particles' state is moved.
enum { BANK_BYTES, LOCAL_BYTES, QUEUE_BYTES, KINDS_OF_BYTES };

/// What an instrumented program counts. Each time that a warp or a packet runs an event's step, its
/// lanes are offered, and those with that event are busy.
typedef struct {
  unsigned long busy[8], offered[8];
  unsigned long bytes[KINDS_OF_BYTES];
  unsigned long local_additions;  // to the groups' histograms
} Census;

/// Each busy counter has a cache line of its own.
typedef struct {
  unsigned count, gap[31];
} Counter;

typedef struct {
  Census census[2];  // of each pass
  Counter tickets[MOST_SHARDS];
  Counter photon_tails[MOST_SHARDS], charged_tails[MOST_SHARDS];
  Counter crossings;             // of phase spaces
  unsigned unfinished;           // the stamp of the last launch that left work
  unsigned filled[MOST_SHARDS];  // the rows of the pass's own queue that hold a particle, by shard
} Counters;
