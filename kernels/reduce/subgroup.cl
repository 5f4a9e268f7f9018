// Sub-groups: work-items that exchange values without local memory. NVIDIA's OpenCL has no
// functions for them, so there they are warps, reached through PTX.
#pragma once

#include "reduce/sum.cl"

#if REDUCTION == REDUCTION_SUBGROUP && defined(SUBGROUPS_THROUGH_PTX)

#define WARP_LANES 32
#define MOST_SUBGROUPS ((WORK_GROUP_SIZE + WARP_LANES - 1) / WARP_LANES)

uint subgroup_count(void) { return MOST_SUBGROUPS; }
uint subgroup_index(void) { return (uint)get_local_id(0) / WARP_LANES; }
uint subgroup_lane(void) { return (uint)get_local_id(0) % WARP_LANES; }

// The value of the lane `distance` further up. `members` has a bit for each lane that calls.
Sum shuffled_down(Sum value, uint distance, uint members) {
  union {
    Sum sum;
    uint words[sizeof(Sum) / sizeof(uint)];
  } bits = {value};
#pragma unroll
  for (uint i = 0; i < sizeof(Sum) / sizeof(uint); ++i) {
    __asm__ volatile("shfl.sync.down.b32 %0, %1, %2, 31, %3;"
                     : "=r"(bits.words[i])
                     : "r"(bits.words[i]), "r"(distance), "r"(members));
  }
  return bits.sum;
}

// Valid in lane 0. The last warp of a group may be short, and what a shuffle takes from a lane
// that is not there is undefined.
Sum subgroup_sum(Sum value) {
  const bool whole = WORK_GROUP_SIZE % WARP_LANES == 0 || subgroup_index() + 1 < MOST_SUBGROUPS;
  const uint lanes = whole ? WARP_LANES : WORK_GROUP_SIZE % WARP_LANES;
  const uint members = whole ? ~0U : (1U << lanes) - 1;
#pragma unroll
  for (uint distance = WARP_LANES / 2; distance > 0; distance /= 2) {
    const Sum other = shuffled_down(value, distance, members);
    if (whole || subgroup_lane() + distance < lanes) value += other;
  }
  return value;
}

#elif REDUCTION == REDUCTION_SUBGROUP

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// The compiler picks a sub-group's size, and may pick 1.
#define MOST_SUBGROUPS WORK_GROUP_SIZE

uint subgroup_count(void) { return get_num_sub_groups(); }
uint subgroup_index(void) { return get_sub_group_id(); }
uint subgroup_lane(void) { return get_sub_group_local_id(); }
Sum subgroup_sum(Sum value) { return sub_group_reduce_add(value); }

#endif
