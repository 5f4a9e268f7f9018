// What every benchmark tells its user.
#pragma once

#include <string>

#include "bench/benchmark.hpp"

namespace clatter {

/// Such as "bench pi".
std::string command_of(BenchmarkKind kind);

/// The text that `bench` and `show` print.
std::string summary(const Benchmark& benchmark);

/// A line for each row that the later of two states has added.
std::string news(const Benchmark& before, const Benchmark& now);

/// What the benchmark found that should be impossible, such as a wrong sum of integers or two
/// digests under portable math. Empty when all is well.
std::string failure(const Benchmark& benchmark);

}  // namespace clatter
