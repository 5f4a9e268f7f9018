// Timing by the host's clock, and the spread of repeated timings.
#pragma once

#include <functional>
#include <vector>

#include "device/device.hpp"

namespace clatter {

struct Spread {
  double least = 0;
  double median = 0;
  double most = 0;
};

/// Needs at least one sample.
Spread spread_of(std::vector<double> samples);

/// The median seconds for a call that queues work on the device. After a warm-up, it is timed in
/// 3 to 21 batches of up to 20 calls, with one wait a batch, for about `budget` seconds. So a call
/// that is shorter than its own launch shows the rate at which the host can launch.
double seconds_per_call(const Device& device, const std::function<void()>& call,
                        double budget = 0.025);

}  // namespace clatter
