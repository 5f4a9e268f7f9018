#include "bench/timing.hpp"

#include <algorithm>

#include "support/stopwatch.hpp"

namespace clatter {

std::vector<std::vector<double>> seconds_in_turns(const Device& device,
                                                  const std::vector<Call>& calls, Turns turns) {
  const auto time_of = [&](const Call& call, int times) {
    const Stopwatch clock;
    for (int i = 0; i < times; ++i) call();
    device.finish();
    return clock.seconds() / times;
  };
  std::vector<int> times;
  for (const Call& call : calls) {
    time_of(call, 1);  // the first call allocates, and some runtimes compile only now
    times.push_back(static_cast<int>(std::clamp(turns.seconds / time_of(call, 1), 1.0, 20.0)));
  }
  std::vector<std::vector<double>> seconds(calls.size());
  for (std::size_t repeat = 0; repeat < turns.repeats; ++repeat) {
    for (std::size_t i = 0; i < calls.size(); ++i) {
      if (times[i] > 1) time_of(calls[i], 1);  // brings a short input back into the cache
      seconds[i].push_back(time_of(calls[i], times[i]));
    }
  }
  return seconds;
}

}  // namespace clatter
