// The picture of a benchmark.
#pragma once

#include "bench/benchmark.hpp"
#include "plot/figure.hpp"

namespace clatter {

/// One or more of one kind, with a column for each.
Figure benchmark_figure(const std::vector<Benchmark>& benchmarks);

}  // namespace clatter
