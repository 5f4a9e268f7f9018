// The event schedule: a kernel for each kind of event, with all state going through the bank.
//
// A group owns a tile of TILE_SLOTS slots. It first queues, in local memory, the slots that wait
// for this kernel's event, and then works through the queue with every lane busy. Queues within a
// tile need no global counters, and keep a group's loads close together.
#pragma once

#include "steps/context.cl"

typedef struct {
  uint length;
  uint first_ticket;
  uint paused;
  ushort slots[TILE_SLOTS];
} EventQueue;

INLINE bool some_queue_is_full(const Context* context) {
  const Work* work = context->work;
  return has(&context->model, secondaries) &&
         (is_full(work->photon_ring,
                  atomic_add(own_tail(work, context->counters->photon_tails), 0)) ||
          is_full(work->charged_ring,
                  atomic_add(own_tail(work, context->counters->charged_tails), 0)));
}

/// Returns how many slots to work on.
INLINE uint fill_queue(const Context* context, Bank bank, __local EventQueue* queue, int event) {
  if (get_local_id(0) == 0) {
    queue->length = 0;
    queue->paused = event != EVENT_FLIGHT && some_queue_is_full(context);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_local_id(0); i < TILE_SLOTS; i += WORK_GROUP_SIZE) {
    if (load_event(bank, get_group_id(0) * TILE_SLOTS + i) != event) continue;
    queue->slots[WORK_GROUP_SIZE == 1 ? queue->length++ : atomic_inc(&queue->length)] = i;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return queue->paused ? 0 : queue->length;
}

/// Claims a ticket for each empty slot, and returns how many of them are good.
INLINE uint claim_tickets(const Context* context, __local EventQueue* queue, uint empty) {
  const Work* work = context->work;
  if (get_local_id(0) == 0) {
    queue->first_ticket = atomic_add(&context->counters->tickets.count, empty);
    if (empty < TILE_SLOTS || queue->first_ticket < work->tickets) {
      context->counters->unfinished = work->stamp;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return min(empty, sub_sat(work->tickets, queue->first_ticket));
}

INLINE void run_event(Context* context, Bank bank, __local EventQueue* queue, int event) {
  uint count = fill_queue(context, bank, queue, event);
  if (event == EVENT_BIRTH) count = claim_tickets(context, queue, count);
  for (uint first = get_local_id(0) * WIDTH; first < count; first += WORK_GROUP_SIZE * WIDTH) {
    const Uint place = first + uint_of_bits(lane_numbers());
    const Mask active = place < count;
    IntLanes slot;
#pragma unroll
    for (uint lane = 0; lane < WIDTH; ++lane) {
      slot.each[lane] = get_group_id(0) * TILE_SLOTS + queue->slots[min(first + lane, count - 1)];
    }
    Particle particle = {0};
    uint fields = ALL_FIELDS;
    if (event == EVENT_BIRTH) {
      give_birth(context, &particle, queue->first_ticket + place, active);
    } else {
      particle = load_particle(bank, slot.all, ALL_LANES);
      // As a constant, the event lets the compiler drop the other interactions.
      particle.event = active ? (Int)event : (Int)EVENT_BIRTH;
      const Particle loaded = particle;
      if (event == EVENT_FLIGHT) {
        fly(context, &particle, active);
      } else if (IS_SCATTERING(event)) {
        scatter(context, &particle);
      } else {
        collide(context, &particle);
      }
      fields = changed_fields(loaded, particle);
    }
    store_fields(bank, slot.all, particle, fields, active);
  }
}

#define EVENT_KERNEL(NAME, name, feature)                                 \
  TRANSPORT_KERNEL PASS_KERNEL(name)(TRANSPORT_PARAMETERS) {               \
    __local EventQueue queue;                                              \
    OPEN_CONTEXT();                                                        \
    run_event(&context, bank, &queue, EVENT_##NAME);                       \
    CLOSE_CONTEXT(EVENT_##NAME == EVENT_BIRTH, MAY_DEPOSIT(EVENT_##NAME)); \
  }

EVENT_KERNEL(BIRTH, birth, always)
EVENT_KERNEL(FLIGHT, flight, always)
PASS_EVENTS(EVENT_KERNEL)
