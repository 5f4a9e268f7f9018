#include "app/bench/timing.hpp"

#include <algorithm>

#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter {

Spread spread_of(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t count = samples.size();
  return {samples.front(), (samples[(count - 1) / 2] + samples[count / 2]) / 2, samples.back()};
}

double seconds_per_call(const Device& device, const std::function<void()>& call, double budget) {
  const auto time_batch = [&](int calls) {
    const Stopwatch clock;
    for (int i = 0; i < calls; ++i) call();
    device.finish();
    return clock.seconds() / calls;
  };
  // The first call allocates, and some runtimes compile only now.
  time_batch(1);
  const double single = time_batch(1);
  const int calls = static_cast<int>(std::clamp(budget / (3 * single), 1.0, 20.0));

  std::vector<double> samples;
  if (calls == 1) samples.push_back(single);
  const Stopwatch clock;
  while (samples.size() < 3 || (samples.size() < 21 && clock.seconds() < budget)) {
    samples.push_back(time_batch(calls));
  }
  return spread_of(samples).median;
}

}  // namespace clatter
