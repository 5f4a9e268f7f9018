// Lanes: a work-item carries WIDTH particles, and all physics is written over these types. At
// width 1 they are plain scalars and the masks fold away.
//
// A Mask is what a comparison gives: 1 in a scalar and -1 in a vector. So masks are combined with
// &&, || and !, never bitwise. Lanes outside the mask hold anything, and touch no memory of their
// own.
#pragma once

#if !FAST_MATH
#pragma OPENCL FP_CONTRACT OFF
#endif

#if WIDTH == 1
#define LANES(name) name
#else
#define PASTE_WIDTH(name, width) name##width
#define WITH_WIDTH(name, width) PASTE_WIDTH(name, width)
#define LANES(name) WITH_WIDTH(name, WIDTH)
#endif

// A call would pass packets through memory, and keep constants from folding. So a program for one
// deck has no calls. One for all decks would take a CPU's compiler four times as long that way: it
// is left to choose, and calls each ROUTINE.
//
// PoCL gives each group its own local memory only within the kernel itself. So what takes a
// kernel's __local variable is always IN_KERNEL.
#define IN_KERNEL static inline __attribute__((always_inline))
#if WITH_CALLS
#define INLINE static inline
#define ROUTINE static __attribute__((noinline))
#else
#define INLINE IN_KERNEL
#define ROUTINE IN_KERNEL
#endif

typedef LANES(float) Float;
typedef LANES(int) Int;
typedef LANES(uint) Uint;
typedef LANES(ulong) Ulong;
typedef Int Mask;

#define to_float(x) LANES(convert_float)(x)
#define to_int(x) LANES(convert_int)(x)
#define to_ulong(x) LANES(convert_ulong)(x)
#define float_of_bits(x) LANES(as_float)(x)
#define int_of_bits(x) LANES(as_int)(x)
#define uint_of_bits(x) LANES(as_uint)(x)

// Not a constant, since Oclgrind misreads the constant vectors of truths that clang would fold it
// to.
INLINE Int zero_lanes(void) { return 0; }
#define NO_LANES zero_lanes()
#define ALL_LANES (zero_lanes() == 0)

/// Assigns in the lanes of the mask.
#define SET(mask, target, value) ((target) = (mask) ? (value) : (target))

// EACH_LANE(f) lists f(s0), f(s1), ..., to build a vector from scalars.
#define FOUR_LANES(f, a, b, c, d) f(s##a), f(s##b), f(s##c), f(s##d)
#define EIGHT_LANES(f) FOUR_LANES(f, 0, 1, 2, 3), FOUR_LANES(f, 4, 5, 6, 7)
#if WIDTH == 4
#define EACH_LANE(f) FOUR_LANES(f, 0, 1, 2, 3)
#elif WIDTH == 8
#define EACH_LANE(f) EIGHT_LANES(f)
#elif WIDTH == 16
#define EACH_LANE(of) EIGHT_LANES(of), FOUR_LANES(of, 8, 9, a, b), FOUR_LANES(of, c, d, e, f)
#endif

typedef union {
  Int all;
  int each[WIDTH];
} IntLanes;

INLINE int lane_of(Int value, int lane) { return ((IntLanes){value}).each[lane]; }
INLINE float float_lane_of(Float value, int lane) {
  return as_float(lane_of(int_of_bits(value), lane));
}

/// 0, 1, 2, ...
INLINE Int lane_numbers(void) {
  IntLanes numbers;
#pragma unroll
  for (int lane = 0; lane < WIDTH; ++lane) numbers.each[lane] = lane;
  return numbers.all;
}

/// Bit i is set where lane i is in the mask.
INLINE uint lane_bits(Mask mask) {
#if WIDTH == 1
  return mask != 0;
#elif defined(__AVX__) && WIDTH == 4
  return __builtin_ia32_movmskps(as_float4(mask));
#elif defined(__AVX__) && WIDTH == 8
  return __builtin_ia32_movmskps256(as_float8(mask));
#elif defined(__AVX__)
  return __builtin_ia32_movmskps256(as_float8(mask.lo)) |
         __builtin_ia32_movmskps256(as_float8(mask.hi)) << 8;
#else
  const IntLanes bits = {mask & ((Int)1 << lane_numbers())};
  uint all = 0;
#pragma unroll
  for (int lane = 0; lane < WIDTH; ++lane) all |= bits.each[lane];
  return all;
#endif
}

INLINE bool any_lane(Mask mask) { return lane_bits(mask) != 0; }
INLINE int lowest_bit(uint bits) { return WIDTH == 1 ? 0 : popcount(~bits & (bits - 1)); }

// A CPU would mispredict a branch for each lane; a GPU cannot index its registers.
#if WIDTH == 1 || !defined(__x86_64__)
#define FOR_EACH_LANE(lane, mask) \
  _Pragma("unroll") for (int lane = 0; lane < WIDTH; ++lane) if (lane_of(mask, lane) != 0)
#else
#define FOR_EACH_LANE(lane, mask) \
  for (uint left = lane_bits(mask), lane; lane = lowest_bit(left), left != 0; left &= left - 1)
#endif

typedef struct {
  Uint low, high;
} WideProduct;

/// a b + c, in 64 bits.
INLINE WideProduct multiply_wide(Uint a, uint b, Uint c) {
#if WIDTH == 1
#if WARP_SIZE == 32
  ulong product;  // NVIDIA's compiler would spend two more instructions on the line below
  __asm__("mad.wide.u32 %0, %1, %2, %3;" : "=l"(product) : "r"(a), "r"(b), "l"((ulong)c));
#else
  const ulong product = (ulong)a * b + c;
#endif
  return (WideProduct){(uint)product, (uint)(product >> 32)};
#else
  // The even and the odd lanes in turn, as SIMD units multiply; widening would need shuffles.
  typedef __typeof__(((Ulong)0).lo) Pairs;
  const ulong mask = 0xFFFFFFFFUL;
  const Pairs a_pairs = __builtin_astype(a, Pairs);
  const Pairs c_pairs = __builtin_astype(c, Pairs);
  const Pairs even = (a_pairs & mask) * (ulong)b + (c_pairs & mask);
  const Pairs odd = (a_pairs >> 32) * (ulong)b + (c_pairs >> 32);
  return (WideProduct){uint_of_bits((even & mask) | odd << 32),
                       uint_of_bits(even >> 32 | (odd & ~mask))};
#endif
}
