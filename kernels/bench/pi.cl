// The midpoint rule for the integral of 4 / (1 + x^2) from 0 to 1, which is pi: a reduction whose
// terms are computed and not loaded, so that arithmetic is the limit.
//
// MASKED_TAIL   1: every vector drops its lanes beyond the end. 0: single steps follow the loop.
// LANES_INSIDE  1: each vector's lanes are summed at once. 0: once, after the loop.
#include "reduce/stage.cl"
#include "reduce/sum_vector.cl"

__constant Sum midpoints[16] = {0.5F, 1.5F, 2.5F,  3.5F,  4.5F,  5.5F,  6.5F,  7.5F,
                                8.5F, 9.5F, 10.5F, 11.5F, 12.5F, 13.5F, 14.5F, 15.5F};

#if SUM_WIDTH == 1
#define LANE_MIDPOINTS midpoints[0]
#else
#define LANE_MIDPOINTS SUM_JOIN(vload, SUM_WIDTH)(0, midpoints)
#endif

#define HEIGHT(x) (4 / (1 + (x) * (x)))

/// Of up to 2^30 steps from `first`.
REDUCTION_KERNEL sum_heights(Sum step, ulong first, int count, __global Sum* partials) {
  __local Sum scratch[GROUP_SUM_SCRATCH];
  const int item = get_global_id(0);
  const int items = get_global_size(0);
  const Sum start = (Sum)(long)first;
  const int in_vectors = MASKED_TAIL ? count : count - count % SUM_WIDTH;
  SumVector lanes = 0;
  Sum sum = 0;
  for (int i = item * SUM_WIDTH; i < in_vectors; i += items * SUM_WIDTH) {
    const SumVector x = (start + (Sum)i + LANE_MIDPOINTS) * step;
    SumVector heights = HEIGHT(x);
    if (MASKED_TAIL) heights = LANE_MIDPOINTS < (Sum)(count - i) ? heights : (SumVector)0;
    if (LANES_INSIDE) {
      sum += horizontal_sum(heights);
    } else {
      lanes += heights;
    }
  }
  for (int i = in_vectors + item; i < count; i += items) {
    const Sum x = (start + (Sum)i + midpoints[0]) * step;
    sum += HEIGHT(x);
  }
  store_partial(sum + horizontal_sum(lanes), scratch, partials);
}
