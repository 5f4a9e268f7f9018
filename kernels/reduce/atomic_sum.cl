// add_to_sum(total, value): an atomic addition in global memory, for each type of Sum.
#pragma once

#include "reduce/sum.cl"

#include "reduce/atomic_ulong.cl"

#define add_to_sum SUM_JOIN(add_to_sum_of_, SUM_TYPE)

void add_to_sum_of_ulong(__global ulong* total, ulong value) { add_atomically(total, value); }

// OpenCL C 1.2 adds only integers atomically. NVIDIA's hardware adds floating point too; elsewhere
// the addition is tried until no other work-item has come between the read and the write.
void add_to_sum_of_float(__global float* total, float value) {
#ifdef ATOMICS_THROUGH_PTX
  __asm__ volatile("red.global.add.f32 [%0], %1;" : : "l"(total), "f"(value) : "memory");
#else
  uint expected, found = 0;
  do {
    expected = found;
    found = atomic_cmpxchg((__global uint*)total, expected, as_uint(as_float(expected) + value));
  } while (found != expected);
#endif
}

#if defined(cl_khr_fp64) && !defined(WITHOUT_64_BIT_ATOMICS)
void add_to_sum_of_double(__global double* total, double value) {
#ifdef ATOMICS_THROUGH_PTX
  __asm__ volatile("red.global.add.f64 [%0], %1;" : : "l"(total), "d"(value) : "memory");
#else
  ulong expected, found = 0;
  do {
    expected = found;
    found = atom_cmpxchg((__global ulong*)total, expected, as_ulong(as_double(expected) + value));
  } while (found != expected);
#endif
}
#endif
