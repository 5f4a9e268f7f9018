// `bench pi`: an integral through the two-stage reduction, at each vector width.
#pragma once

#include "app/bench/benchmark.hpp"
#include "device/device.hpp"
#include "reduce/variant.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter {

/// Empty lists, and zero steps, ask for the defaults.
struct PiSweep {
  std::uint64_t steps = 0;
  std::vector<SumType> types;
  std::vector<std::size_t> vector_widths;
};

Benchmark bench_pi(const Device& device, PiSweep sweep, Observer& observer);

std::string pi_summary(const Benchmark& benchmark);

}  // namespace clatter
