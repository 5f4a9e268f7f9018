// The picture of a benchmark.
#pragma once

#include "app/bench/benchmark.hpp"
#include "app/plot/figure.hpp"

namespace clatter {

Figure benchmark_figure(const Benchmark& benchmark);

}  // namespace clatter
