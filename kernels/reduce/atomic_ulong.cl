// Adds to a 64-bit integer in global memory that nothing reads until the kernel has ended.
#pragma once

#ifdef WITHOUT_64_BIT_ATOMICS
// Whoever wraps the low word round carries into the high one.
void add_atomically(__global ulong* total, ulong amount) {
  __global uint* words = (__global uint*)total;
  const uint before = atomic_add(words, (uint)amount);
  const uint high = (uint)((before + amount) >> 32);
  if (high != 0) atomic_add(words + 1, high);
}
#else
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define add_atomically atom_add
#endif
