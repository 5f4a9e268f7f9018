#include "engine/simulation.hpp"

#include <atomic>
#include <cmath>
#include <future>

#include "support/stopwatch.hpp"

namespace clatter {

Simulation::Simulation(const Device& device, ProblemBuffers problem, const RunPlans& plans,
                       const EngineSettings& settings, std::uint64_t largest_batch)
    : device_(device),
      problem_(std::move(problem)),
      settings_(settings),
      largest_batch_(largest_batch),
      layout_(plans.tallies),
      programs_(transport_programs(plans, settings, device.info())),
      sums_(device, layout_),
      first_(device, problem_, programs_, layout_, settings, largest_batch) {
  close_batch();  // as in Stream, to finish compiling
}

std::size_t Simulation::streams_for(std::uint64_t batches, std::uint64_t batch_size) const {
  const DeviceInfo& info = device_.info();
  if (info.kind != DeviceKind::gpu || layout_.planes > 0) return 1;
  // A stream takes a batch's bins and its own queues, which must stay a small part of the memory.
  const std::size_t bytes = 8 * (layout_.bins + layout_.pulse_slots) +
                            512 * *settings_.particles_in_flight + first_.queue_bytes();
  // Secondaries take several rounds, each with a tail of its own.
  const std::size_t long_enough =
      *settings_.particles_in_flight * (programs_.size() > 1 ? 512 : 64);
  const std::size_t wanted = batch_size < long_enough || !layout_.pulses.empty() ? 4 : 1;
  return std::clamp<std::size_t>(std::min(wanted, info.global_bytes / 4 / bytes), 1, batches);
}

std::uint64_t Simulation::run_batches(std::uint64_t first, std::uint64_t end,
                                      std::uint64_t batch_size, bool may_stop) {
  const std::size_t streams = streams_for((end - first + batch_size - 1) / batch_size, batch_size);
  const double seconds = may_stop ? 0.25 * static_cast<double>(streams) : INFINITY;
  const Stopwatch clock;
  const std::uint64_t second = (first / batch_size + 1) * batch_size;
  std::atomic<std::uint64_t> next = second;
  const auto run = [&](Stream& stream, std::uint64_t from, std::uint64_t count) {
    stream.transport(from, count);
    sums_.close(stream.batch());
  };
  const auto take_batches = [&](Stream& stream) {
    for (std::uint64_t from = 0;
         clock.seconds() < seconds && (from = next.fetch_add(batch_size)) < end;)
      run(stream, from, batch_size);
  };

  helpers_.resize(std::max(helpers_.size(), streams - 1));
  std::vector<std::future<void>> working;
  for (Helper& helper : std::span(helpers_).first(streams - 1)) {
    working.push_back(std::async(std::launch::async, [&] {
      if (!helper.stream) {
        helper.queue = device_.fork();
        helper.stream = std::make_unique<Stream>(*helper.queue, problem_, programs_, layout_,
                                                 settings_, largest_batch_);
      }
      take_batches(*helper.stream);
    }));
  }
  run(first_, first, second - first);
  take_batches(first_);
  for (std::future<void>& helper : working) helper.get();
  return std::min(next.load(), end);
}

void Simulation::restore(const RunState& state) {
  SumsBuffer sums(device_, PackedIntegers::piece);
  for (std::size_t first = 0; first < layout_.bins; first += PackedIntegers::piece) {
    sums.cover(first, std::min(layout_.bins, first + PackedIntegers::piece));
    state.closed.unpack<Wide>(first, sums.closed);
    state.squares.unpack<Wide>(first, sums.squares);
    state.open.unpack<std::uint64_t>(first, sums.open);
    sums_.write(first_.batch(), sums);
  }
}

std::vector<Build> builds_for(const RunPlans& plans, const EngineSettings& settings,
                              const DeviceInfo& device) {
  std::vector<Build> builds{{fold_source(device)}};
  if (*settings.reduction != Reduction::atomic)
    builds.push_back({array_source(device, row_sums_variant(settings))});
  if (const std::optional<Build> pulses = pulses_build(plans.tallies, device))
    builds.push_back(*pulses);
  for (const PassProgram& pass : transport_programs(plans, settings, device)) {
    const double seconds = (pass.kind == PassKind::photon ? 1.0 : 0.8) * (4 + pass.kernels.size());
    builds.push_back({pass.source, seconds, pass.kernels, TransportKernel::argument_bytes(),
                      *settings.work_group_size});
  }
  return builds;
}

}  // namespace clatter
