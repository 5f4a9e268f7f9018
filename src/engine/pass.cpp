#include "engine/pass.hpp"

#include <algorithm>
#include <bit>

#include "engine/engine_choice.hpp"

namespace clatter {

Pass::Pass(const Device& device, const PassProgram& program, const EngineSettings& settings)
    : settings_(settings),
      bank_(device, *settings.particles_in_flight * QUADS_FOR(program.particle_words)),
      cursors_(device, group_count(settings) * *settings.work_group_size),
      largest_chunk_(device.info().kind == DeviceKind::cpu ? 256 : 16) {
  const Program built(device, program.source);
  for (const std::string& name : program.kernels) kernels_.emplace_back(built, name);
  bank_.zero();
  cursors_.zero();
}

void Pass::launch(const PassInputs& inputs, shared::Work& work, std::size_t tickets_left) {
  const std::size_t per_group = slots_per_group(settings_);
  const Launch shape{
      std::clamp<std::size_t>((work.tickets + per_group - 1) / per_group,
                              std::size_t{1} << work.shard_bits, group_count(settings_)),
      *settings_.work_group_size};
  // Large chunks spare the counter; small ones shorten the tail.
  const std::size_t per_item = work.tickets / (shape.groups * shape.group_size);
  work.chunk = std::bit_floor(std::clamp<std::size_t>(per_item / 32, 1, largest_chunk_));
  work.turns = turns_;
  work.slots = *settings_.particles_in_flight;

  ++work.stamp;
  const auto run = [&](TransportKernel& kernel) {
    const ProblemBuffers& problem = inputs.problem;
    kernel(shape, problem.setup, work, problem.tables, problem.plans, problem.voxels, bank_,
           cursors_, inputs.photon_queue, inputs.charged_queue, inputs.counters, inputs.batch,
           inputs.partials, inputs.window);
  };
  if (*settings_.schedule == Schedule::event) {
    // A sweep starts a particle in about every third slot. The host looks when the tickets should
    // be gone, so that few sweeps run on an empty bank.
    const std::size_t sweeps =
        std::min<std::size_t>({(3 * tickets_left + work.slots - 1) / work.slots, turns_, 64});
    for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
      std::for_each(kernels_.begin(), kernels_.end() - 1, run);
    }
  }
  run(kernels_.back());
}

void Pass::pace(double seconds) {
  constexpr double target_seconds = 0.1;
  turns_ = std::clamp(turns_ * std::min(target_seconds / seconds, 8.0), 4.0, 1e6);
}

}  // namespace clatter
