// The two ways in which a stage of a reduction ends: with a partial sum a group, or in a total.
#pragma once

#include "reduce/atomic_sum.cl"
#include "reduce/combine.cl"

#define REDUCTION_KERNEL __kernel __attribute__((reqd_work_group_size(WORK_GROUP_SIZE, 1, 1))) void

void add_group_to_total(Sum mine, __local Sum* scratch, __global Sum* total) {
#if REDUCTION == REDUCTION_ATOMIC
  if (mine != 0) add_to_sum(total, mine);
#else
  const Sum sum = group_sum(mine, scratch);
  if (get_local_id(0) == 0 && sum != 0) add_to_sum(total, sum);
#endif
}

// Under REDUCTION_ATOMIC there are no partial sums: all goes into the first, which starts at zero.
void store_partial(Sum mine, __local Sum* scratch, __global Sum* partials) {
#if REDUCTION == REDUCTION_ATOMIC
  add_group_to_total(mine, scratch, partials);
#else
  const Sum sum = group_sum(mine, scratch);
  if (get_local_id(0) == 0) partials[get_group_id(0)] = sum;
#endif
}
