// The type that a reduction sums, and the words that name its variants.
// define_reduction (src/reduce/variant.hpp) sets the macros.
#pragma once

#define REDUCTION_TREE 0
#define REDUCTION_SUBGROUP 1
#define REDUCTION_BUILTIN 2
#define REDUCTION_ATOMIC 3

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define SUM_PASTE(a, b) a##b
#define SUM_JOIN(a, b) SUM_PASTE(a, b)

typedef SUM_TYPE Sum;
