// Keeps the work-items of an NVIDIA warp in step. Where loops within a step read or add to memory,
// its compiler lets those that leave first run on alone, and a few lanes then do the work of 32.
// Every work-item of the warp has to call the first two functions.
#pragma once

#include "core/lanes.cl"

INLINE void meet_warp(void) {
#if WARPS_MEET
  __asm__ volatile("bar.warp.sync 0xffffffff;");
#endif
}

INLINE bool any_in_warp(bool own) {
#if WARPS_MEET
  uint any;
  __asm__ volatile(
      "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.any.pred p, p, 0xffffffff;"
      " selp.u32 %0, 1, 0, p; }"
      : "=r"(any)
      : "r"((uint)own));
  return any != 0;
#else
  return own;
#endif
}

/// The work-items that are at this place together. All of them must give it to meet_again.
INLINE uint company(void) {
  uint together = 0;
#if WARPS_MEET
  __asm__ volatile("activemask.b32 %0;" : "=r"(together));
#endif
  return together;
}

INLINE void meet_again(uint together) {
#if WARPS_MEET
  __asm__ volatile("bar.warp.sync %0;" ::"r"(together));
#endif
}
