// How a work-group combines its work-items' sums:
//
//   Sum group_sum(Sum value, __local Sum* scratch)
//
// Every work-item calls it, and the result is valid in work-item 0. `scratch` holds
// GROUP_SUM_SCRATCH elements and may go straight into the next call. WORK_GROUP_SIZE is any size.
//
// Under REDUCTION_ATOMIC there is no group stage: callers add to their totals themselves.
#pragma once

#include "reduce/subgroup.cl"
#include "reduce/sum.cl"

// Folds the upper half of the values onto the lower until one is left. Neighbouring work-items
// touch neighbouring words, which keeps them in different banks.
Sum tree_sum(__local Sum* values, uint count) {
  const uint item = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  while (count > 1) {
    const uint kept = (count + 1) / 2;
    if (item + kept < count) values[item] += values[item + kept];
    count = kept;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  // Letting only work-item 0 read would not spare the last barrier: PoCL hoists such a load,
  // repeats it for each work-item, and keeps what the last one saw after the next call has begun.
  const Sum sum = values[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return sum;
}

#if WORK_GROUP_SIZE == 1

#define GROUP_SUM_SCRATCH 1

// There is nothing to combine, and PoCL 5 aborts on a sub-group function in a group of one.
Sum group_sum(Sum value, __local Sum* scratch) { return value; }

#elif REDUCTION == REDUCTION_BUILTIN

#define GROUP_SUM_SCRATCH 1

Sum group_sum(Sum value, __local Sum* scratch) { return work_group_reduce_add(value); }

#elif REDUCTION == REDUCTION_SUBGROUP

#define GROUP_SUM_SCRATCH MOST_SUBGROUPS

Sum group_sum(Sum value, __local Sum* scratch) {
  const Sum sum = subgroup_sum(value);
  if (subgroup_lane() == 0) scratch[subgroup_index()] = sum;
  return tree_sum(scratch, subgroup_count());
}

#else

#define GROUP_SUM_SCRATCH WORK_GROUP_SIZE

Sum group_sum(Sum value, __local Sum* scratch) {
  scratch[get_local_id(0)] = value;
  return tree_sum(scratch, WORK_GROUP_SIZE);
}

#endif
