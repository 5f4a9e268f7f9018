// The part of a phase space that lies on the device. A file that fits stays there whole.
#pragma once

#include "device/buffer.hpp"
#include "model/sources/phase_space.hpp"
#include "physics/device_records.hpp"

namespace clatter {

class ParticleWindow {
 public:
  /// Without a recording it holds nothing, and sets no limit.
  ParticleWindow(const Device& device, std::shared_ptr<const Recording> recording);

  /// That one window serves, from this one on.
  [[nodiscard]] std::uint64_t most_histories(std::uint64_t first) const;

  /// Loads the particles of these histories.
  shared::Window cover(std::uint64_t first, std::uint64_t count);

  [[nodiscard]] const DeviceMemory& memory() const { return on_device_.memory(); }

 private:
  [[nodiscard]] bool is_whole() const { return on_device_.size() == recording_->passes.particles; }
  void load(std::uint64_t first, std::size_t count);

  std::shared_ptr<const Recording> recording_;

  Buffer<shared::Recorded> on_device_;
};

}  // namespace clatter
