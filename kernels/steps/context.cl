// All that a step works on besides its particle, and the arguments from which kernels make it.
#pragma once

#include "layout/particle.cl"
#include "tally/scores.cl"

typedef struct {
  Model model;
  Scores scores;
  const Work* work;
  __global Counters* counters;
  __global float4* photon_queue;
  __global float4* charged_queue;
  bool queue_full;  // the schedule has to pause, for the host to make room
} Context;

// src/engine/pass.hpp has the same list.
#define TRANSPORT_PARAMETERS                                                           \
  const Setup setup, const Work work, __global const float4 *restrict tables,          \
      __global const float4 *restrict plans, __global const uchar *restrict voxels,    \
      __global float4 *restrict bank_data, __global uint *restrict cursors,            \
      __global float4 *restrict photon_queue, __global float4 *restrict charged_queue, \
      __global Counters *restrict counters, __global ulong *restrict batch,            \
      __global ulong *restrict partials

#define TRANSPORT_KERNEL __kernel __attribute__((reqd_work_group_size(WORK_GROUP_SIZE, 1, 1))) void

/// Declares `context` and `bank` from those parameters.
#define OPEN_CONTEXT()                                                                     \
  __local Histogram histogram;                                                             \
  const Bank bank = {bank_data, work.slots};                                               \
  Context context = {                                                                      \
      {&setup, tables, plans, voxels}, {0}, &work, counters, photon_queue, charged_queue}; \
  context.scores = open_scores(&context.model, batch, &histogram)

/// The arguments say whether the kernel can have added to each private sum.
#define CLOSE_CONTEXT(source, deposited) \
  close_scores(&context.model, &context.scores, source, deposited, partials, work.rows)
