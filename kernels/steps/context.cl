// All that a step works on besides its particle, and the arguments from which kernels make it.
#pragma once

#include "tally/score.cl"

typedef struct {
  Model model;
  Scores scores;
  const Work* work;
  __global Counters* counters;
  __global float4* photon_queue;
  __global float4* charged_queue;

} Context;

INLINE __global Census* own_census(const Context* context) {
  return &context->counters->census[CHARGED_PASS];
}

INLINE void count_bytes(const Context* context, int kind, uint each, Mask active) {
  if (!COUNTING || !any_lane(active)) return;
  add_atomically(&own_census(context)->bytes[kind], (ulong)each * popcount(lane_bits(active)));
}

/// Scores what an interaction leaves where the particle stands. `energy_left` is in the electron
/// that left it.
INLINE void deposit(Context* context, const Particle* particle, Int quanta, Float energy_left,
                    Mask active) {
  Segment segment = segment_of(&context->model, particle);
  segment.place = own_place(&context->model, particle, active);
  segment.deposited = quanta;
  segment.energy_left = energy_left;
  score(&context->model, &context->scores, INTERACTION, &segment, active);
}

// src/engine/pass.hpp has the same list.
#define TRANSPORT_PARAMETERS                                                           \
  const Setup setup, const Work work, __global const float4 *restrict tables,          \
      __global const float4 *restrict plans, __global const uchar *restrict voxels,    \
      __global float4 *restrict bank_data, __global uint *restrict cursors,            \
      __global float4 *restrict photon_queue, __global float4 *restrict charged_queue, \
      __global Counters *restrict counters, __global ulong *restrict batch,            \
      __global ulong *restrict partials, __global const float4 *restrict window

#if FEW_REGISTERS  // NVIDIA's compiler ignores a limit on them where it knows the work-group's size
#define TRANSPORT_KERNEL __kernel void
#else
#define TRANSPORT_KERNEL __kernel __attribute__((reqd_work_group_size(WORK_GROUP_SIZE, 1, 1))) void
#endif

/// Declares `context` from those parameters.
#define OPEN_CONTEXT()                                                                             \
  __local Histogram histogram;                                                                     \
  Context context = {                                                                              \
      {&setup, tables, plans, voxels, window}, {0}, &work, counters, photon_queue, charged_queue}; \
  context.scores = open_scores(&context.model, batch, &counters->crossings.count, &histogram)

#define CLOSE_CONTEXT(has_births)                                                           \
  if (COUNTING)                                                                             \
    add_atomically(&own_census(&context)->local_additions, context.scores.local_additions); \
  close_scores(&context.model, &context.scores, (has_births) && !CHARGED_PASS, partials,    \
               work.slots / TILE_SLOTS)
