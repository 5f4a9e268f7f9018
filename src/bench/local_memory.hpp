// `bench local-memory`: float4 records against scalar arrays in local memory.
#pragma once

#include "bench/benchmark.hpp"
#include "device/device.hpp"

namespace clatter {

Benchmark bench_local_memory(const Device& device);

std::string local_memory_summary(const Benchmark& benchmark);

}  // namespace clatter
