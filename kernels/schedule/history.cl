// The history schedule: all steps in one kernel, with the particle in registers. A lane takes a
// new particle as soon as its own has ended. State goes through the bank between launches.
//
// A turn has STEPS_PER_TURN steps for one look at births and rare interactions, so that these
// run for more lanes at once.
#pragma once

#include "steps/step.cl"

/// Gives the next tickets to the empty lanes. `cursor` runs through a chunk of them. The next chunk
/// is claimed as one ends, so that nothing waits for the counter's answer.
INLINE Uint take_tickets(const Context* context, uint* cursor, Mask empty) {
  const Work* work = context->work;
  IntLanes tickets = {-1};
  FOR_EACH_LANE(lane, empty) {
    tickets.each[lane] = (*cursor)++;
    if ((*cursor & (work->chunk - 1)) == 0 && *cursor < tickets_in_shard(work)) {
      *cursor = claim_tickets(context, work->chunk);
    }
  }
  return uint_of_bits(tickets.all);
}

TRANSPORT_KERNEL PASS_KERNEL(history)(TRANSPORT_PARAMETERS) {
  OPEN_CONTEXT();
  const Bank bank = {bank_data, work.slots};
  const Int slot = (int)get_global_id(0) * WIDTH + lane_numbers();
  Particle particle = load_slot(&context, bank, slot, ALL_LANES);
  const uint tickets = tickets_in_shard(&work);
  const uint kept = cursors[get_global_id(0)];  // plus one; 0 for none
  uint cursor = kept > 0 ? kept - 1 : claim_tickets(&context, work.chunk);

  // The loop has one exit, so that a GPU's threads meet again after each step.
  bool has_work = true;
  for (uint turn = 0; goes_on(&context, has_work, turn); ++turn) {
    const Mask empty = particle.event == EVENT_BIRTH;
    if (any_lane(empty) && cursor < tickets) {
      birth_step(&context, &particle, take_tickets(&context, &cursor, empty), empty);
    }
    advance(&context, &particle);
    rare_step(&context, &particle);
    has_work = cursor < tickets || any_lane(particle.event != EVENT_BIRTH);
  }

  if (has_work) counters->unfinished = work.stamp;
  cursors[get_global_id(0)] = cursor < tickets ? cursor + 1 : 0;
  store_slot(&context, bank, slot, particle, ALL_FIELDS, ALL_LANES);
  CLOSE_CONTEXT(true);
}
