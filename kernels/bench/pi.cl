// The midpoint rule for the integral of 4 / (1 + x^2) from 0 to 1, which is pi: a reduction whose
// terms are computed and not loaded, so that arithmetic is the limit.
#include "reduce/stage.cl"
#include "reduce/sum_vector.cl"

// The width of a step.
typedef Sum Terms;

__constant Sum midpoints[16] = {0.5F, 1.5F, 2.5F,  3.5F,  4.5F,  5.5F,  6.5F,  7.5F,
                                8.5F, 9.5F, 10.5F, 11.5F, 12.5F, 13.5F, 14.5F, 15.5F};

#if SUM_WIDTH == 1
#define LANE_MIDPOINTS midpoints[0]
#else
#define LANE_MIDPOINTS SUM_JOIN(vload, SUM_WIDTH)(0, midpoints)
#endif

Sum term_at(Terms step, ulong index) {
  const Sum x = ((Sum)(long)index + midpoints[0]) * step;
  return 4 / (1 + x * x);
}

SumVector terms_from(Terms step, ulong index) {
  const SumVector x = ((Sum)(long)index + LANE_MIDPOINTS) * step;
  return 4 / (1 + x * x);
}

#include "reduce/walk.cl"

REDUCTION_KERNEL sum_heights(Sum step, ulong first, ulong end, ulong steps,
                             __global Sum* partials) {
  __local Sum scratch[GROUP_SUM_SCRATCH];
  const Team team = {get_group_id(0), get_num_groups(0), steps};
  store_partial(private_sum(step, first, end, team), scratch, partials);
}
