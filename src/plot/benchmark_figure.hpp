// The picture of a benchmark.
#pragma once

#include "bench/benchmark.hpp"
#include "plot/figure.hpp"

namespace clatter {

Figure benchmark_figure(const Benchmark& benchmark);

}  // namespace clatter
