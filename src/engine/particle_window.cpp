#include "engine/particle_window.hpp"

#include "model/run_settings.hpp"
#include "support/large_vector.hpp"
#include "support/packed_integers.hpp"

namespace clatter {

ParticleWindow::ParticleWindow(const Device& device, std::shared_ptr<const Recording> recording)
    : recording_(std::move(recording)) {
  constexpr std::uint64_t most_particles = 1 << 21;
  on_device_ = {device, recording_ ? std::min(recording_->particles, most_particles) : 1};
  if (!recording_) return;
  step_ = static_cast<std::uint64_t>(std::ceil(0x1p32 / recording_->reuse));
  if (is_whole()) load(0, on_device_.size());
}

std::uint64_t ParticleWindow::most_histories() const {
  return !recording_ || is_whole() ? max_batch_size : ((on_device_.size() - 1) << 32) / step_;
}

void ParticleWindow::load(std::uint64_t first, std::size_t count) {
  LargeVector<shared::Recorded> particles(count);
  const std::size_t to_end = std::min<std::uint64_t>(count, recording_->particles - first);
  recording_->read(first, std::span(particles).first(to_end));
  recording_->read(0, std::span(particles).subspan(to_end));
  on_device_.write(particles);
}

shared::Window ParticleWindow::cover(std::uint64_t first, std::uint64_t count) {
  if (!recording_ || count == 0) return {.size = 1};
  const Wide start = Wide{first} * step_;
  const auto particle = static_cast<std::uint64_t>(start >> 32) % recording_->particles;
  const auto phase = static_cast<std::uint32_t>(start);
  if (!is_whole()) load(particle, ((phase + (count - 1) * step_) >> 32) + 1);
  return {is_whole() ? static_cast<std::uint32_t>(particle) : 0,
          static_cast<std::uint32_t>(on_device_.size()), static_cast<std::uint32_t>(step_), phase};
}

}  // namespace clatter
