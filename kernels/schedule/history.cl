// The history schedule: all steps in one kernel, with the particle in registers. A lane takes a
// new particle as soon as its own has ended. State goes through the bank between launches.
//
// A turn has FLIGHTS_PER_TURN flights for one look at births and rare interactions, so that these
// run for more lanes at once.
#pragma once

#include "steps/context.cl"

/// Gives the next tickets to the empty lanes. `cursor` runs through a chunk of tickets, and a new
/// chunk is claimed where one ends.
INLINE Uint take_tickets(const Context* context, uint* cursor, Mask empty) {
  const Work* work = context->work;
  IntLanes tickets = {-1};
  FOR_EACH_LANE(lane, empty) {
    if ((*cursor & (work->chunk - 1)) == 0 && *cursor < work->tickets) {
      *cursor = atomic_add(&context->counters->tickets.count, work->chunk);
    }
    tickets.each[lane] = (*cursor)++;
  }
  return uint_of_bits(tickets.all);
}

TRANSPORT_KERNEL PASS_KERNEL(history)(TRANSPORT_PARAMETERS) {
  OPEN_CONTEXT();
  const Int slot = (int)get_global_id(0) * WIDTH + lane_numbers();
  Particle particle = load_particle(bank, slot, ALL_LANES);
  uint cursor = cursors[get_global_id(0)];

  // The loop has one exit, so that a GPU's threads meet again after each step.
  bool has_work = true;
  for (uint turn = 0; has_work && turn < work.turns && !context.queue_full; ++turn) {
    const Mask empty = particle.event == EVENT_BIRTH;
    if (any_lane(empty) && cursor < work.tickets) {
      const Uint ticket = take_tickets(&context, &cursor, empty);
      const Mask born = empty && ticket < work.tickets;
      if (any_lane(born)) give_birth(&context, &particle, ticket, born);
    }
#pragma unroll 1
    for (int flight = 0; flight < FLIGHTS_PER_TURN; ++flight) {
      const Mask flying = particle.event == EVENT_FLIGHT;
      if (any_lane(flying)) fly(&context, &particle, flying);
      scatter(&context, &particle);
    }
    collide(&context, &particle);
    has_work = cursor < work.tickets || any_lane(particle.event != EVENT_BIRTH);
  }

  if (has_work) counters->unfinished = work.stamp;
  cursors[get_global_id(0)] = cursor < work.tickets ? cursor : 0;
  store_fields(bank, slot, particle, ALL_FIELDS, ALL_LANES);
  CLOSE_CONTEXT(true, true);
}
