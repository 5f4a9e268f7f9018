// A benchmark's table for a spreadsheet.
#pragma once

#include <string>

#include "bench/benchmark.hpp"

namespace clatter {

/// A line for each row, led by the device. Throws InputError if there is no table of that name.
std::string benchmark_csv(const Benchmark& benchmark, std::string_view table);

}  // namespace clatter
