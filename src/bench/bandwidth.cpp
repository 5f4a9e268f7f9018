#include "bench/bandwidth.hpp"

#include "bench/reduce_input.hpp"
#include "bench/reduce_sweep.hpp"
#include "bench/repeats.hpp"
#include "bench/timing.hpp"

namespace clatter {

ReadCeiling measure_reading(const Device& device) {
  const std::size_t length = default_lengths(device.info()).back();
  const ReduceInput<float> input(device, {length});
  ReductionVariant variant = usual_variant(device.info(), SumType::float32);
  // A group of one reads in order, as the prefetchers of a CPU like it.
  if (device.info().kind == DeviceKind::cpu) variant.work_group_size = 1;
  ProgramSource source("bench/read.cl");
  define_reduction(source, device.info(), variant);
  Kernel<Buffer<float>, std::uint64_t, std::uint64_t, Buffer<float>> read({device, source},
                                                                          "read_range");
  const Buffer<float> sink(device, 1);
  std::vector<Call> calls;
  for (const std::size_t per_item : default_elements_per_item(device.info())) {
    calls.emplace_back([&, team = team_for(variant, length, per_item)] {
      read({team.groups, variant.work_group_size}, input.values(), length, team.steps, sink);
    });
  }
  ReadCeiling ceiling{0, read.resources().preferred_multiple};
  for (const std::vector<double>& seconds : seconds_in_turns(device, calls)) {
    const double rate = 1e-9 * length * sizeof(float) / spread_of(seconds).median;
    ceiling.gigabytes_per_second = std::max(ceiling.gigabytes_per_second, rate);
  }
  return ceiling;
}

}  // namespace clatter
