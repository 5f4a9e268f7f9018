// How the work-items of a team of groups walk a range of terms, each to a private sum.
//
// The including file says what the terms are. It defines the type Terms and, for an index that is
// a multiple of SUM_WIDTH in the second case,
//   Sum term_at(Terms terms, ulong index)
//   SumVector terms_from(Terms terms, ulong index)
#pragma once

#include "reduce/sum_vector.cl"

#define LOOP_STRIDED 0
#define LOOP_CHUNKED 1
#define LOOP_NONE 2

// The groups that share a range. There are enough of them to cover it in `steps` vectors a
// work-item.
typedef struct {
  uint group;
  uint groups;
  ulong steps;
} Team;

SumVector terms_before(Terms terms, ulong index, ulong end) {
  return index < end ? terms_from(terms, index) : (SumVector)0;
}

// Four loads are under way before the first is used: one at a time leaves a GPU's memory idle.
SumVector sum_every(Terms terms, ulong index, ulong stride, ulong end) {
  SumVector sum = 0;
  for (; index + 3 * stride < end; index += 4 * stride) {
    sum += (terms_from(terms, index) + terms_from(terms, index + stride)) +
           (terms_from(terms, index + 2 * stride) + terms_from(terms, index + 3 * stride));
  }
  return sum + (terms_before(terms, index, end) + terms_before(terms, index + stride, end) +
                terms_before(terms, index + 2 * stride, end));
}

// This work-item's share of the terms from `first` up to `end`.
Sum private_sum(Terms terms, ulong first, ulong end, Team team) {
  const ulong item = (ulong)team.group * WORK_GROUP_SIZE + get_local_id(0);
  const ulong items = (ulong)team.groups * WORK_GROUP_SIZE;

  // Vectors must be aligned, which leaves a few single terms at either end.
  const ulong body = min((first + SUM_WIDTH - 1) / SUM_WIDTH * SUM_WIDTH, end);
  const ulong tail = max(end / SUM_WIDTH * SUM_WIDTH, body);

#if REDUCTION_LOOP == LOOP_NONE
  const SumVector lanes = terms_before(terms, body + item * SUM_WIDTH, tail);
#elif REDUCTION_LOOP == LOOP_STRIDED
  const SumVector lanes = sum_every(terms, body + item * SUM_WIDTH, items * SUM_WIDTH, tail);
#else
  const ulong chunk_size = team.steps * WORK_GROUP_SIZE * SUM_WIDTH;
  const ulong chunk = body + team.group * chunk_size;
  const SumVector lanes = sum_every(terms, chunk + get_local_id(0) * SUM_WIDTH,
                                    WORK_GROUP_SIZE * SUM_WIDTH, min(chunk + chunk_size, tail));
#endif

  Sum sum = horizontal_sum(lanes);
  for (ulong i = first + item; i < body; i += items) sum += term_at(terms, i);
  for (ulong i = tail + item; i < end; i += items) sum += term_at(terms, i);
  return sum;
}
