#include "engine/particle_window.hpp"

#include "compile/sources/emitter_plans.hpp"
#include "model/run_settings.hpp"
#include "support/packed_integers.hpp"

namespace clatter {

ParticleWindow::ParticleWindow(const Device& device, std::shared_ptr<const Recording> recording)
    : recording_(std::move(recording)) {
  on_device_ = {device,
                recording_ ? std::min(recording_->passes.particles, particles_a_window) : 1};
  if (recording_ && is_whole()) load(0, on_device_.size());
}

std::uint64_t ParticleWindow::most_histories(std::uint64_t first) const {
  if (!recording_) return max_batch_size;
  const Passes& passes = recording_->passes;
  const auto [pass, within] = passes.place_of(first);
  return std::min(
      passes.length(pass) - within,
      is_whole() ? max_batch_size : ((on_device_.size() - 1) << 32) / passes.step(pass));
}

void ParticleWindow::load(std::uint64_t first, std::size_t count) {
  LargeVector<shared::Recorded> particles(count);
  recording_->read(first, count, [&](std::size_t number, const RecordedParticle& particle) {
    particles[number] = pack(particle);
  });
  on_device_.write(particles);
}

shared::Window ParticleWindow::cover(std::uint64_t first, std::uint64_t count) {
  if (!recording_ || count == 0) return {};
  const auto [pass, within] = recording_->passes.place_of(first);
  const std::uint64_t step = recording_->passes.step(pass);
  const Wide start = Wide{within} * step;
  const auto particle = static_cast<std::uint64_t>(start >> 32);
  const auto phase = static_cast<std::uint32_t>(start);
  if (!is_whole()) load(particle, ((phase + (count - 1) * step) >> 32) + 1);
  return {is_whole() ? static_cast<std::uint32_t>(particle) : 0, static_cast<std::uint32_t>(step),
          phase};
}

}  // namespace clatter
