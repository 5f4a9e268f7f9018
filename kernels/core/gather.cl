// Loads and stores at another address for each lane. Lanes outside the mask read element 0.
#pragma once

#include "core/lanes.cl"

/// A float4 for each lane, turned so that each component is a Float.
typedef struct {
  Float x, y, z, w;
} Quad;

#if WIDTH == 1
#define ALL_ELEMENTS array[at]
#else
#define ELEMENT_IN_LANE(lane) array[at.lane]
#define ALL_ELEMENTS EACH_LANE(ELEMENT_IN_LANE)
#endif

#define DEFINE_GATHER(name, Result, Element)                   \
  INLINE Result name(Element* array, Int index, Mask active) { \
    const Uint at = uint_of_bits(active ? index : (Int)0);     \
    return (Result)(ALL_ELEMENTS);                             \
  }
DEFINE_GATHER(gather_float, Float, __global const float)
DEFINE_GATHER(gather_int, Int, __global const int)
DEFINE_GATHER(gather_uchar, Int, __global const uchar)
DEFINE_GATHER(gather_ushort, Int, __global const ushort)

#if WIDTH >= 8
/// Transposes four rows in each half at once, which takes eight shuffles on AVX.
INLINE void transpose_eight(const float4* rows, float8* columns) {
  const float8 a = (float8)(rows[0], rows[4]);
  const float8 b = (float8)(rows[1], rows[5]);
  const float8 c = (float8)(rows[2], rows[6]);
  const float8 d = (float8)(rows[3], rows[7]);
  const float8 ab_low = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
  const float8 ab_high = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
  const float8 cd_low = __builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13);
  const float8 cd_high = __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15);
  columns[0] = __builtin_shufflevector(ab_low, cd_low, 0, 1, 8, 9, 4, 5, 12, 13);
  columns[1] = __builtin_shufflevector(ab_low, cd_low, 2, 3, 10, 11, 6, 7, 14, 15);
  columns[2] = __builtin_shufflevector(ab_high, cd_high, 0, 1, 8, 9, 4, 5, 12, 13);
  columns[3] = __builtin_shufflevector(ab_high, cd_high, 2, 3, 10, 11, 6, 7, 14, 15);
}
#endif

/// From a row for each lane.
INLINE Quad transposed(const float4* rows) {
#if WIDTH == 1
  return (Quad){rows->x, rows->y, rows->z, rows->w};
#elif WIDTH == 4
  const float16 all = (float16)(rows[0], rows[1], rows[2], rows[3]);
  return (Quad){all.s048c, all.s159d, all.s26ae, all.s37bf};
#elif WIDTH == 8
  float8 columns[4];
  transpose_eight(rows, columns);
  return (Quad){columns[0], columns[1], columns[2], columns[3]};
#else
  float8 low[4];
  float8 high[4];
  transpose_eight(rows, low);
  transpose_eight(rows + 8, high);
  return (Quad){(Float)(low[0], high[0]), (Float)(low[1], high[1]), (Float)(low[2], high[2]),
                (Float)(low[3], high[3])};
#endif
}

/// Gathers array[index + offset]. Lanes that gather the quads of one record share their `index`.
#define DEFINE_QUAD_GATHER(name, Element)                                \
  INLINE Quad name(Element* array, Int index, int offset, Mask active) { \
    const Uint at = uint_of_bits(active ? index : (Int)0);               \
    array += offset;                                                     \
    const float4 rows[WIDTH] = {ALL_ELEMENTS};                           \
    return transposed(rows);                                             \
  }
DEFINE_QUAD_GATHER(gather_quad, __global const float4)

INLINE float4 quad_lane_of(Quad quad, int lane) {
  return (float4)(float_lane_of(quad.x, lane), float_lane_of(quad.y, lane),
                  float_lane_of(quad.z, lane), float_lane_of(quad.w, lane));
}
