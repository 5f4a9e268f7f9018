// `bench reduce`: the two-stage reduction alone.
#pragma once

#include "bench/benchmark.hpp"
#include "bench/reduce_sweep.hpp"
#include "device/device.hpp"
#include "support/progress.hpp"

namespace clatter {

/// Throws InputError when none of the sweep can run.
Benchmark bench_reduce(const Device& device, ReduceSweep sweep, Progress& progress);

std::string reduce_summary(const Benchmark& benchmark);

}  // namespace clatter
