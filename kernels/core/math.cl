// Elementary functions. The portable ones use only operations that IEEE 754 rounds exactly, so
// that every device gives the same bits. NATIVE_FUNCTIONS takes a GPU's own approximations instead;
// a CPU has no such hardware, and its library is slower than these polynomials.
#pragma once

#include "core/lanes.cl"

#define ELECTRON_MASS_MEV 0.51099895f

#define madd(a, b, c) fma((Float)(a), (Float)(b), (Float)(c))

INLINE Float square(Float x) { return x * x; }

#if WIDTH == 1
INLINE Float lesser(Float a, Float b) { return fmin(a, b); }
INLINE Float greater(Float a, Float b) { return fmax(a, b); }
#else
// One instruction on x86, where fmin's care for NaN takes three.
INLINE Float lesser(Float a, Float b) { return a < b ? a : b; }
INLINE Float greater(Float a, Float b) { return a > b ? a : b; }
#endif

INLINE Float bounded(Float x, Float low, Float high) { return lesser(greater(x, low), high); }

INLINE Float quotient(Float a, Float b) {
#if NATIVE_FUNCTIONS
  return native_divide(a, b);
#else
  return a / b;
#endif
}

INLINE Float root(Float x) {
#if NATIVE_FUNCTIONS
  return native_sqrt(x);
#else
  return sqrt(x);
#endif
}

// NVIDIA rounds a quotient or a root correctly by these few steps, after testing for operands near
// the ends of the range of floats. Where there can be none, the same bits come without the test.
#define UNTESTED_STEPS (WARP_SIZE == 32 && WIDTH == 1 && !NATIVE_FUNCTIONS)

/// For a divisor from 2^-60 to 2^60, and a dividend in that range or 0.
INLINE Float moderate_quotient(Float a, Float b) {
#if UNTESTED_STEPS
  float rough;
  __asm__("rcp.approx.ftz.f32 %0, %1;" : "=f"(rough) : "f"(b));
  const float inverse = fma(rough, fma(-b, rough, 1.0f), rough);
  const float first = a * inverse;
  return fma(inverse, fma(-b, first, a), first);
#else
  return quotient(a, b);
#endif
}

/// The root of x, or of 1e-30 if that is more.
INLINE Float positive_root(Float x) {
  x = greater(x, 1e-30f);
#if UNTESTED_STEPS
  float inverse;
  __asm__("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
  const float first = x * inverse;
  return fma(fma(-first, first, x), 0.5f * inverse, first);
#else
  return root(x);
#endif
}

/// ln x for a positive, normal x, to 3 parts in 1e7. The polynomial interpolates at Chebyshev
/// points, for a mantissa between sqrt(1/2) and sqrt(2).
INLINE Float logarithm(Float x) {
#if NATIVE_FUNCTIONS
  return native_log(x);
#else
  const Int exponent = (int_of_bits(x) - as_int(M_SQRT1_2_F)) & ~0x7FFFFF;
  const Float f = float_of_bits(int_of_bits(x) - exponent) - 1.0f;
  Float sum = madd(f, 0.0878726553f, -0.14159647f);
  sum = madd(f, sum, 0.148347868f);
  sum = madd(f, sum, -0.165884885f);
  sum = madd(f, sum, 0.199720497f);
  sum = madd(f, sum, -0.250011477f);
  sum = madd(f, sum, 0.333336706f);
  sum = madd(f, sum, -0.499999971f);
  return madd(to_float(exponent), M_LN2_F * 0x1p-23f, madd(f * f, sum, f));
#endif
}

/// The whole number nearest to x, for |x| below 2^22: adding 1.5 * 2^23 leaves no fraction.
INLINE Int nearest_whole(Float x) { return int_of_bits(x + 0x1.8p23f) - as_int(0x1.8p23f); }

/// e^x for |x| below 80, from Taylor's series for the part within ln(2) / 2.
INLINE Float exponential(Float x) {
#if NATIVE_FUNCTIONS
  return native_exp(x);
#else
  const Int doublings = nearest_whole(x * M_LOG2E_F);
  const Float r = madd(to_float(doublings), -M_LN2_F, x);
  Float sum = madd(r, 1.0f / 720, 1.0f / 120);
  sum = madd(r, sum, 1.0f / 24);
  sum = madd(r, sum, 1.0f / 6);
  sum = madd(r, sum, 0.5f);
  sum = madd(r, sum, 1.0f);
  return float_of_bits(int_of_bits(madd(r, sum, 1.0f)) + doublings * (1 << 23));
#endif
}

typedef struct {
  Float cosine, sine;
} Angle;

/// The angle of `turns` full turns, for |turns| up to 1/2, from Taylor's series for half of it.
INLINE Angle angle_of_turns(Float turns) {
#if NATIVE_FUNCTIONS
  return (Angle){native_cos(2 * M_PI_F * turns), native_sin(2 * M_PI_F * turns)};
#else
  const Float x = M_PI_F * turns;
  const Float x2 = x * x;
  Float sine = madd(x2, -1.0f / 39916800, 1.0f / 362880);
  sine = madd(x2, sine, -1.0f / 5040);
  sine = madd(x2, sine, 1.0f / 120);
  sine = madd(x2, sine, -1.0f / 6);
  sine = madd(x2 * x, sine, x);
  Float cosine = madd(x2, -1.0f / 3628800, 1.0f / 40320);
  cosine = madd(x2, cosine, -1.0f / 720);
  cosine = madd(x2, cosine, 1.0f / 24);
  cosine = madd(x2, cosine, -0.5f);
  cosine = madd(x2, cosine, 1.0f);
  const Float twice_sine = sine + sine;
  return (Angle){madd(-twice_sine, sine, 1.0f), twice_sine * cosine};
#endif
}
