// SUM_WIDTH sums side by side, and the horizontal sum that joins them.
#pragma once

#include "reduce/sum.cl"

#if SUM_WIDTH == 1
typedef Sum SumVector;
#else
typedef SUM_JOIN(SUM_TYPE, SUM_WIDTH) SumVector;
#endif

Sum sum_of_1(Sum v) { return v; }
Sum sum_of_2(SUM_JOIN(SUM_TYPE, 2) v) { return v.lo + v.hi; }
Sum sum_of_4(SUM_JOIN(SUM_TYPE, 4) v) { return sum_of_2(v.lo + v.hi); }
Sum sum_of_8(SUM_JOIN(SUM_TYPE, 8) v) { return sum_of_4(v.lo + v.hi); }
Sum sum_of_16(SUM_JOIN(SUM_TYPE, 16) v) { return sum_of_8(v.lo + v.hi); }

#define horizontal_sum SUM_JOIN(sum_of_, SUM_WIDTH)
