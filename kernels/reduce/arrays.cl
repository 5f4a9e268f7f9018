// Sums of arrays in global memory: of one long range, and of many segments in one launch.
#include "reduce/stage.cl"
#include "reduce/sum_vector.cl"

typedef const __global Sum* Terms;

Sum term_at(Terms terms, ulong index) { return terms[index]; }

// vloadN may not assume alignment, and NVIDIA's compiler splits it into single loads.
SumVector terms_from(Terms terms, ulong index) {
  return *(const __global SumVector*)(terms + index);
}

#include "reduce/walk.cl"

// Either stage of one reduction: each group leaves its sum in partials[group].
REDUCTION_KERNEL sum_range(const __global Sum* restrict values, ulong first, ulong end, ulong steps,
                           __global Sum* restrict partials) {
  __local Sum scratch[GROUP_SUM_SCRATCH];
  const Team team = {get_group_id(0), get_num_groups(0), steps};
  store_partial(private_sum(values, first, end, team), scratch, partials);
}

// Adds the values from bounds[s] up to bounds[s + 1] to totals[targets[s]], with `groups` groups to
// each segment s.
REDUCTION_KERNEL sum_segments(const __global Sum* restrict values,
                              const __global ulong* restrict bounds, uint groups, ulong steps,
                              const __global uint* restrict targets, __global Sum* totals) {
  __local Sum scratch[GROUP_SUM_SCRATCH];
  const uint segment = (uint)get_group_id(0) / groups;
  const Team team = {(uint)get_group_id(0) % groups, groups, steps};
  const Sum mine = private_sum(values, bounds[segment], bounds[segment + 1], team);
  add_group_to_total(mine, scratch, totals + targets[segment]);
}
