// Loads and stores at another address for each lane. Lanes outside the mask read element 0.
#pragma once

#include "core/lanes.cl"

/// A float4 for each lane, turned so that each component is a Float.
typedef struct {
  Float x, y, z, w;
} Quad;

#if WIDTH == 1
#define GATHERED(Type, element) ((Type)(element(at)))
#else
#define GATHERED(Type, element) ((Type)(EACH_LANE(element##_IN_LANE)))
#endif
#define ELEMENT(index) array[index]
#define ELEMENT_IN_LANE(lane) array[at.lane]

#define DEFINE_GATHER(name, Result, Element)                                  \
  INLINE Result name(__global const Element* array, Int index, Mask active) { \
    const Uint at = uint_of_bits(active ? index : (Int)0);                    \
    return GATHERED(Result, ELEMENT);                                         \
  }
DEFINE_GATHER(gather_float, Float, float)
DEFINE_GATHER(gather_int, Int, int)
DEFINE_GATHER(gather_uchar, Int, uchar)
DEFINE_GATHER(gather_ushort, Int, ushort)

#if WIDTH >= 8
/// Transposes four rows in each half at once, which takes eight shuffles on AVX.
INLINE void transpose_eight(__global const float4* array, uint8 at, float8* x, float8* y, float8* z,
                            float8* w) {
  const float8 a = (float8)(array[at.s0], array[at.s4]);
  const float8 b = (float8)(array[at.s1], array[at.s5]);
  const float8 c = (float8)(array[at.s2], array[at.s6]);
  const float8 d = (float8)(array[at.s3], array[at.s7]);
  const float8 ab_low = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
  const float8 ab_high = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
  const float8 cd_low = __builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13);
  const float8 cd_high = __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15);
  *x = __builtin_shufflevector(ab_low, cd_low, 0, 1, 8, 9, 4, 5, 12, 13);
  *y = __builtin_shufflevector(ab_low, cd_low, 2, 3, 10, 11, 6, 7, 14, 15);
  *z = __builtin_shufflevector(ab_high, cd_high, 0, 1, 8, 9, 4, 5, 12, 13);
  *w = __builtin_shufflevector(ab_high, cd_high, 2, 3, 10, 11, 6, 7, 14, 15);
}
#endif

/// Gathers array[index + offset]. Lanes that gather the quads of one record share their `index`.
INLINE Quad gather_quad(__global const float4* array, Int index, int offset, Mask active) {
  const Uint at = uint_of_bits(active ? index : (Int)0);
  array += offset;
#if WIDTH == 1
  const float4 row = array[at];
  return (Quad){row.x, row.y, row.z, row.w};
#elif WIDTH == 4
  const float16 rows = (float16)(EACH_LANE(ELEMENT_IN_LANE));
  return (Quad){rows.s048c, rows.s159d, rows.s26ae, rows.s37bf};
#elif WIDTH == 8
  Quad quad;
  transpose_eight(array, at, &quad.x, &quad.y, &quad.z, &quad.w);
  return quad;
#else
  float8 low[4];
  float8 high[4];
  transpose_eight(array, at.lo, &low[0], &low[1], &low[2], &low[3]);
  transpose_eight(array, at.hi, &high[0], &high[1], &high[2], &high[3]);
  return (Quad){(Float)(low[0], high[0]), (Float)(low[1], high[1]), (Float)(low[2], high[2]),
                (Float)(low[3], high[3])};
#endif
}

INLINE float4 quad_lane_of(Quad quad, int lane) {
  return (float4)(float_lane_of(quad.x, lane), float_lane_of(quad.y, lane),
                  float_lane_of(quad.z, lane), float_lane_of(quad.w, lane));
}
