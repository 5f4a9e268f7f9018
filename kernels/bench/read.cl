// Reads an array and does nothing more: the ceiling for any reduction.
#include "reduce/arrays.cl"

REDUCTION_KERNEL read_range(const __global Sum* restrict values, ulong end, ulong steps,
                            __global Sum* restrict sink) {
  const Team team = {get_group_id(0), get_num_groups(0), steps};
  const Sum sum = private_sum(values, 0, end, team);
  // Never true, but the compiler cannot know that and must keep the loads.
  if (sum < 0) *sink = sum;
}
