// The picture of a benchmark.
#pragma once

#include "app/bench/benchmark.hpp"
#include "app/plot/figure.hpp"

namespace clatter {

/// One or more of one kind, with a column for each.
Figure benchmark_figure(const std::vector<Benchmark>& benchmarks);

}  // namespace clatter
