#include "transport/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "transport/accumulator.hpp"
#include "transport/engine.hpp"
#include "transport/memory.hpp"
#include "transport/pass.hpp"
#include "transport/secondary_queue.hpp"

namespace clatter {

namespace {

/// A few work-groups would fill shards unevenly, and do not need them.
std::size_t shards_for(const EngineSettings& settings) {
  return std::bit_floor(
      std::clamp<std::size_t>(group_count(settings) / 16, 1, shared::MOST_SHARDS));
}

/// `features` are those that fill the queue.
SecondaryQueue queue_for(const DeviceProblem& problem, int features,
                         std::span<shared::Counter> tails, const EngineSettings& settings,
                         const Device& device) {
  tails = tails.first(shards_for(settings));
  if (!problem.has(features)) return {device, tails, 0, 1};
  // Each round ends in a tail that idles a GPU, and with electrons the queues set a round's length.
  const DeviceInfo& info = device.info();
  const std::size_t affordable = std::min(info.global_bytes / 32, info.max_buffer_bytes / 4) /
                                 (shared::QUEUED_QUADS * sizeof(Float4));
  const bool large = info.kind == DeviceKind::gpu && problem.has(shared::FEATURE_ELECTRONS);
  const std::size_t groups = (group_count(settings) + tails.size() - 1) / tails.size();
  return {device, tails, groups * slots_per_group(settings),
          std::min<std::size_t>(affordable, large ? 1 << 25 : 1 << 17) / tails.size()};
}

}  // namespace

/// Work goes in rounds. A photon round runs the queued photons and some new histories to their
/// ends; a charged round does the same for the queued electrons and positrons. Each fills the
/// queues for the next.
struct Simulation::State {
  State(const DeviceProblem& problem, const EngineSettings& resolved, Device& on)
      : device(on),
        settings(resolved),
        setup(problem.setup),
        quanta(problem.tallies.quanta),
        tables(on, problem.tables.quads()),
        voxels(on, problem.voxels),
        counters_on_device(on, 1),
        accumulator(on, problem.tallies, resolved),
        photons(queue_for(problem, shared::FEATURES_WITH_SECONDARIES, counters.photon_tails,
                          resolved, on)),
        charged(
            queue_for(problem, shared::FEATURE_ELECTRONS, counters.charged_tails, resolved, on)),
        histories_a_round(problem.has(shared::FEATURES_WITH_SECONDARIES)
                              ? photons.ring().room * shards_for(resolved) / 8
                              : max_batch_size) {
    work.shard_bits = std::countr_zero(shards_for(settings));
    for (const PassProgram& program : transport_programs(problem, settings, on.info())) {
      passes.emplace_back(on, program, settings);
      run_round(program.kind, 0, 0);  // as in Accumulator, to finish compiling
    }
  }

  /// Returns how full the fuller queue got.
  double run_round(PassKind kind, std::uint64_t first_history, std::uint32_t histories) {
    Pass& pass = passes[static_cast<std::size_t>(kind)];
    SecondaryQueue& own = kind == PassKind::photon ? photons : charged;
    const std::uint32_t rows = own.seal(counters.filled);
    work.queued = rows << work.shard_bits;
    work.tickets = work.queued + histories;
    work.history_low = static_cast<std::uint32_t>(first_history);
    work.history_high = static_cast<std::uint32_t>(first_history >> 32);
    counters.tickets.count = 0;
    for (bool unfinished = true; unfinished;) {
      photons.make_room();
      charged.make_room();
      work.photon_ring = photons.ring();
      work.charged_ring = charged.ring();
      // Claims go on past the last ticket, and must never wrap.
      counters.tickets.count = std::min(counters.tickets.count, work.tickets);
      counters.unfinished = work.stamp;
      counters_on_device.write({&counters, 1});
      const Stopwatch stopwatch;
      pass.launch({setup, tables, voxels, photons.records(), charged.records(), counters_on_device,
                   accumulator.batch(), accumulator.partials()},
                  work, work.tickets - counters.tickets.count);
      counters_on_device.read_into({&counters, 1});
      unfinished = counters.unfinished == work.stamp;
      // A launch in the tail or cut short by a full queue says nothing of the pace.
      const bool busy = counters.tickets.count < work.tickets && fullness() < 1;
      if (unfinished && busy) pass.pace(stopwatch.seconds());
    }
    const double reached = fullness();
    own.release(rows);
    return reached;
  }

  [[nodiscard]] double fullness() const { return std::max(photons.fullness(), charged.fullness()); }

  void transport(std::uint64_t first, std::uint64_t count) {
    while (count > 0 || photons.waiting() > 0 || charged.waiting() > 0) {
      const std::uint64_t histories = std::min(count, histories_a_round);
      double reached = 0;
      if (histories > 0 || photons.waiting() > 0) {
        reached = run_round(PassKind::photon, first, histories);
      }
      if (charged.waiting() > 0) reached = std::max(reached, run_round(PassKind::charged, 0, 0));
      constexpr double wanted_fullness = 0.8;
      if (histories == histories_a_round || (histories > 0 && reached > wanted_fullness)) {
        const double factor = wanted_fullness / std::max(reached, wanted_fullness / 16);
        histories_a_round = std::clamp<std::uint64_t>(histories * factor, 1, max_batch_size);
      }
      first += histories;
      count -= histories;
    }
    accumulator.collect_partials();
    device.finish();
  }

  Device& device;
  EngineSettings settings;
  shared::Setup setup;
  Quanta quanta;
  Buffer<Float4> tables;
  Buffer<std::uint8_t> voxels;
  shared::Counters counters{};
  Buffer<shared::Counters> counters_on_device;
  Accumulator accumulator;
  SecondaryQueue photons;
  SecondaryQueue charged;
  std::uint64_t histories_a_round;
  std::vector<Pass> passes;
  shared::Work work{};
};

Simulation::Simulation(const Problem& problem, const EngineSettings& settings, Device& device,
                       Progress& progress) {
  const EngineSettings resolved = resolve_engine(settings, device.info());
  require_memory(problem, device.info());
  if (settings.math == Math::portable && !device.info().correctly_rounded) {
    progress.note(
        fmt::format("{} does not promise correctly rounded division, so its bits may "
                    "differ from other devices'",
                    device.info().name));
  }
  state_ = std::make_unique<State>(prepare_for_device(problem, progress), resolved, device);
}

Simulation::~Simulation() = default;

const EngineSettings& Simulation::settings() const { return state_->settings; }
const Quanta& Simulation::quanta() const { return state_->quanta; }

ElectronMode Simulation::electrons() const {
  return state_->passes.size() > 1 ? ElectronMode::transport : ElectronMode::local;
}

std::size_t Simulation::bytes_per_particle() const {
  return particle_bytes(state_->passes.size() > 1 ? PassKind::charged : PassKind::photon);
}

void Simulation::transport(std::uint64_t first, std::uint64_t count) {
  state_->transport(first, count);
}

void Simulation::close_batch() { state_->accumulator.close_batch(); }

std::vector<std::uint64_t> Simulation::take_open_batch() {
  return state_->accumulator.take_open_batch();
}

void Simulation::add_to_open_batch(const std::vector<std::uint64_t>& batch) {
  state_->accumulator.add_to_open_batch(batch);
}

void Simulation::read(Sums& sums) const { state_->accumulator.read(sums); }
void Simulation::restore(const Sums& sums) { state_->accumulator.restore(sums); }

}  // namespace clatter
