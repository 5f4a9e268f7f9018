#include "transport/pass.hpp"

#include <algorithm>
#include <bit>

#include "transport/engine.hpp"

namespace clatter {

Pass::Pass(const Device& device, const PassProgram& program, const EngineSettings& settings)
    : settings_(settings),
      bank_(device, *settings.particles_in_flight * particle_bytes(program.kind) / sizeof(Float4)),
      cursors_(device, group_count(settings) * *settings.work_group_size),
      largest_chunk_(device.info().kind == DeviceKind::cpu ? 256 : 16) {
  const Program built(device, program.source);
  for (const std::string& name : program.kernels) kernels_.emplace_back(built, name);
  bank_.zero();
  cursors_.zero();
}

void Pass::launch(const PassInputs& inputs, shared::Work& work) {
  const std::size_t per_group = slots_per_group(settings_);
  const Launch shape{std::clamp<std::size_t>((work.tickets + per_group - 1) / per_group, 1,
                                             group_count(settings_)),
                     *settings_.work_group_size};
  // Large chunks spare the counter; small ones shorten the tail.
  const std::size_t per_item = work.tickets / (shape.groups * shape.group_size);
  work.chunk = std::bit_floor(std::clamp<std::size_t>(per_item / 32, 1, largest_chunk_));
  work.turns = turns_;
  work.slots = *settings_.particles_in_flight;
  work.rows = group_count(settings_);

  constexpr int sweeps_between_looks = 8;
  const int sweeps = *settings_.schedule == Schedule::event ? sweeps_between_looks : 1;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    ++work.stamp;
    for (TransportKernel& kernel : kernels_) {
      kernel(shape, inputs.setup, work, inputs.tables, inputs.voxels, bank_, cursors_,
             inputs.photon_queue, inputs.charged_queue, inputs.counters, inputs.batch,
             inputs.partials);
    }
  }
}

void Pass::pace(double seconds) {
  constexpr double target_seconds = 0.1;
  turns_ = std::clamp(turns_ * std::min(target_seconds / seconds, 8.0), 4.0, 1e6);
}

}  // namespace clatter
