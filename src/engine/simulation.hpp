// A run's share of one device: runs ranges of histories and keeps their integer sums.
#pragma once

#include <memory>

#include "device/builds.hpp"
#include "engine/accumulator.hpp"
#include "engine/stream.hpp"

namespace clatter {

class Simulation {
 public:
  /// `settings` are resolved, and no batch will be larger than `largest_batch`. The device must
  /// outlive this.
  Simulation(const Device& device, ProblemBuffers problem, const RunPlans& plans,
             const EngineSettings& settings, std::uint64_t largest_batch);

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const ProblemBuffers& buffers() const { return problem_; }
  [[nodiscard]] const EngineSettings& settings() const { return settings_; }
  [[nodiscard]] const TallyLayout& layout() const { return layout_; }
  [[nodiscard]] const std::vector<PassProgram>& programs() const { return programs_; }
  [[nodiscard]] std::size_t queue_doublings() const { return first_.queue_doublings(); }

  /// What an instrumented program has counted in Simulation::transport.
  [[nodiscard]] const shared::Census& census(PassKind kind) const { return first_.census(kind); }

  /// Adds histories to the open batch, as Stream::transport does.
  void transport(std::uint64_t first, std::uint64_t count) { first_.transport(first, count); }
  void sweep(shared::Sweep turns, std::size_t beamlets) { first_.sweep(turns, beamlets); }
  void close_batch() { sums_.close(first_.batch()); }

  /// Runs and closes the open batch and those after it, up to the history `end`, which ends one. A
  /// GPU runs several at once, so that the tail of one does not idle it. If it `may_stop`, it does
  /// so within about a second, to answer Ctrl-C. Returns the history that it has reached.
  std::uint64_t run_batches(std::uint64_t first, std::uint64_t end, std::uint64_t batch_size,
                            bool may_stop);

  /// Makes all histories so far part of the open batch.
  void reopen_batches() { sums_.reopen(first_.batch()); }

  /// Those of the histories since the last call, in order.
  std::vector<CrossingParticle> take_crossings() { return first_.take_crossings(); }

  [[nodiscard]] Buffer<std::uint64_t>& open_batch() { return first_.batch(); }
  void read(SumsBuffer& sums) { sums_.read(first_.batch(), sums); }
  void restore(const RunState& state);

 private:
  struct Helper {
    std::unique_ptr<Device> queue;
    std::unique_ptr<Stream> stream;
  };

  [[nodiscard]] std::size_t streams_for(std::uint64_t batches, std::uint64_t batch_size) const;

  const Device& device_;
  ProblemBuffers problem_;
  EngineSettings settings_;
  std::uint64_t largest_batch_;
  TallyLayout layout_;
  std::vector<PassProgram> programs_;
  Accumulator sums_;
  Stream first_;
  std::vector<Helper> helpers_;
};

/// All that a Simulation builds.
std::vector<Build> builds_for(const RunPlans& plans, const EngineSettings& settings,
                              const DeviceInfo& device);

}  // namespace clatter
