// A problem on a device: runs ranges of histories and keeps their integer sums.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "device/device.hpp"
#include "problem/engine_settings.hpp"
#include "problem/problem.hpp"
#include "results/sums.hpp"
#include "support/progress.hpp"

namespace clatter {

class Simulation {
 public:
  /// Builds the tables and the kernels. Throws InputError for settings that the device lacks, and
  /// SystemError for a problem that it cannot hold. The problem and the device must outlive this.
  Simulation(const Problem& problem, const EngineSettings& settings, Device& device,
             Progress& progress);
  ~Simulation();

  /// The settings in use, none of them empty.
  [[nodiscard]] const EngineSettings& settings() const;
  /// Local or transport, never automatic.
  [[nodiscard]] ElectronMode electrons() const;
  [[nodiscard]] const Quanta& quanta() const;
  [[nodiscard]] std::size_t bytes_per_particle() const;

  /// Adds histories first to first + count - 1 to the open batch, secondaries and all, and waits
  /// for the device. `count` is at most max_batch_size. Each call ends in a tail that leaves most
  /// of the device idle, so a call should last 0.1 s or more where it can.
  void transport(std::uint64_t first, std::uint64_t count);

  /// Folds the open batch into the sums and squares, and empties it.
  void close_batch();

  /// Reads the open batch and empties it; `add_to_open_batch` puts it into another's.
  std::vector<std::uint64_t> take_open_batch();
  void add_to_open_batch(const std::vector<std::uint64_t>& batch);

  /// Copies the bins from and to the device. The counts of histories are the caller's to keep.
  void read(Sums& sums) const;
  void restore(const Sums& sums);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clatter
