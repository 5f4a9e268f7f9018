// How fast a device reads its memory: the ceiling that the benchmarks are held against.
#pragma once

#include "device/device.hpp"

namespace clatter {

struct ReadCeiling {
  double gigabytes_per_second = 0;
  std::size_t preferred_multiple = 1;  // of a work-group's size; only a built kernel tells it
};

/// By a kernel that only reads, on an array beyond the caches.
ReadCeiling measure_reading(const Device& device);

}  // namespace clatter
