// Timing by the host's clock.
#pragma once

#include <functional>
#include <vector>

#include "device/device.hpp"

namespace clatter {

/// Queues work on the device.
using Call = std::function<void()>;

struct Turns {
  std::size_t repeats = 9;
  double seconds = 0.004;  // that a call is repeated for in one turn, up to 20 times
};

/// For each call, its seconds in every repeat. The calls take turns, so that a drift in the
/// device's speed reaches them all. There is one wait a turn, so a call that is shorter than its
/// own launch shows the rate at which the host can launch.
std::vector<std::vector<double>> seconds_in_turns(const Device& device,
                                                  const std::vector<Call>& calls, Turns turns = {});

}  // namespace clatter
