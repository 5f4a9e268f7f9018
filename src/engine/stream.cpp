#include "engine/stream.hpp"

#include <bit>

#include "engine/engine_choice.hpp"
#include "support/stopwatch.hpp"

namespace clatter {
namespace {

/// A few work-groups would fill shards unevenly, and do not need them.
std::size_t shards_for(const EngineSettings& settings) {
  return std::bit_floor(
      std::clamp<std::size_t>(group_count(settings) / 16, 1, shared::MOST_SHARDS));
}

SecondaryQueue queue_for(const Device& device, const shared::Features& features, bool used,
                         std::span<shared::Counter> tails, const EngineSettings& settings,
                         std::uint64_t most_histories) {
  tails = tails.first(shards_for(settings));
  const std::size_t quads = QUADS_FOR(carried_words(features));
  if (!used) return {device, tails, 0, 1, quads};
  // Each round ends in a tail that idles a GPU, and with electrons or rays the queues set a round's
  // length.
  const DeviceInfo& info = device.info();
  const std::size_t affordable =
      std::min(info.global_bytes / 32, info.max_buffer_bytes / 4) / (quads * sizeof(Float4));
  const bool large =
      info.kind == DeviceKind::gpu &&
      (features.electrons || features.windows || (features.crossings.some & shared::FORCED) != 0);
  const std::size_t wanted =
      large ? std::min<std::size_t>(1 << 25, (features.windows ? 64 : 8) * most_histories)
            : 1 << 17;
  const std::size_t groups = (group_count(settings) + tails.size() - 1) / tails.size();
  return {device, tails,
          groups * slots_per_group(settings) *
              (features.windows ? 1 + shared::MOST_FLIGHTS_A_TURN / shared::MOST_SECONDARIES_A_TURN
                                : 1),
          std::min(affordable, wanted) / tails.size(), quads};
}

}  // namespace

Stream::Stream(const Device& device, const ProblemBuffers& problem,
               const std::vector<PassProgram>& programs, const TallyLayout& layout,
               const EngineSettings& settings, std::uint64_t most_histories)
    : device_(device),
      problem_(problem),
      counters_on_device_(device, 1),
      batch_(device, layout, settings),
      by_history_(device, problem, layout, batch_.bins()),
      window_(device, problem.recording),
      photons_(queue_for(device, problem.setup.features, problem.setup.features.secondaries,
                         counters_.photon_tails, settings, most_histories)),
      charged_(queue_for(device, problem.setup.features, problem.setup.features.electrons,
                         counters_.charged_tails, settings, most_histories)),
      histories_a_round_(problem.setup.features.secondaries
                             ? photons_.ring().room * shards_for(settings) / 8
                             : max_batch_size) {
  work_.shard_bits = std::countr_zero(shards_for(settings));
  first_room_ = photons_.ring().room * shards_for(settings);
  // Some runtimes finish compiling a kernel at its first launch, which belongs to the set-up.
  for (const PassProgram& program : programs) {
    passes_.emplace_back(device, program, settings);
    run_round(program.kind, 0, 0);
  }
  transport(0, 0);
}

double Stream::run_round(PassKind kind, std::uint64_t first_history, std::uint32_t histories) {
  Pass& pass = passes_[static_cast<std::size_t>(kind)];
  SecondaryQueue& own = kind == PassKind::photon ? photons_ : charged_;
  const std::uint32_t rows = own.seal(counters_.filled);
  work_.queued = rows << work_.shard_bits;
  work_.tickets = work_.queued + histories;
  entries_run_ += work_.queued;
  work_.history_low = static_cast<std::uint32_t>(first_history);
  work_.history_high = static_cast<std::uint32_t>(first_history >> 32);
  work_.window = window_.cover(first_history, histories);
  if (work_.sweep.turns == 0)
    work_.sweep.first_beamlet = first_history % problem_.setup.sources.count;
  const std::span claims(counters_.tickets, std::size_t{1} << work_.shard_bits);
  std::ranges::fill(claims, shared::Counter{});
  // Claims go on past the last ticket, and must never wrap.
  const auto tickets_left = [&] {
    std::size_t left = 0;
    for (std::size_t shard = 0; shard < claims.size(); ++shard) {
      const std::uint32_t all = (work_.tickets + claims.size() - 1 - shard) >> work_.shard_bits;
      claims[shard].count = std::min(claims[shard].count, all);
      left += all - claims[shard].count;
    }
    return left;
  };
  for (bool unfinished = true; unfinished;) {
    photons_.make_room();
    charged_.make_room();
    work_.photon_ring = photons_.ring();
    work_.charged_ring = charged_.ring();
    const std::size_t left = tickets_left();
    counters_.unfinished = work_.stamp;
    counters_on_device_.write({&counters_, 1});

    const Stopwatch stopwatch;
    pass.launch({problem_, photons_.records(), charged_.records(), counters_on_device_,
                 batch_.bins(), batch_.partials(), window_.memory()},
                work_, left);
    device_.finish();  // while a read waits, NVIDIA's driver holds up the other queues
    counters_on_device_.read_into({&counters_, 1});
    unfinished = counters_.unfinished == work_.stamp;
    const bool had_room = counters_.crossings.count < shared::ROOM_FOR_CROSSINGS;
    by_history_.fetch(counters_.crossings);
    // A launch of few particles, or one cut short by a full queue, says nothing of the pace.
    const bool busy = (tickets_left() > 0 || left >= work_.slots) && fullness() < 1 && had_room;
    if (unfinished && busy) pass.pace(stopwatch.seconds());
  }
  const double reached = fullness();
  own.release(rows);
  // What a round has added to its own queue stays there while the next adds as much.
  return std::max(reached, 2 * own.fullness());
}

void Stream::sweep(shared::Sweep turns, std::size_t beamlets) {
  work_.sweep = turns;
  transport(0, beamlets * turns.turns);
  work_.sweep = {};
}

void Stream::run_to_end(std::uint64_t first, std::uint64_t count) {
  // Under weight windows a history fills the queues many rounds after its start, too late to steer
  // by. So a round takes as many as the histories so far have shown to fit.
  const bool splits = problem_.setup.features.windows;
  if (splits)
    histories_a_round_ =
        1 + first_room_ * (histories_ended_ + 1) / (3 * (entries_run_ + histories_ended_ + 1000));
  histories_ended_ += count;
  while (count > 0 || photons_.waiting() > 0 || charged_.waiting() > 0) {
    const std::uint64_t histories =
        count > 0 ? std::min({count, histories_a_round_, window_.most_histories(first)}) : 0;
    double reached = 0;
    if (histories > 0 || photons_.waiting() > 0)
      reached = run_round(PassKind::photon, first, histories);
    if (charged_.waiting() > 0) reached = std::max(reached, run_round(PassKind::charged, 0, 0));

    constexpr double wanted_fullness = 0.8;
    if (!splits &&
        (histories == histories_a_round_ || (histories > 0 && reached > wanted_fullness))) {
      const double factor = wanted_fullness / std::max(reached, wanted_fullness / 16);
      histories_a_round_ = std::clamp<std::uint64_t>(histories * factor, 1, max_batch_size);
    }
    first += histories;
    count -= histories;
  }
}

void Stream::transport(std::uint64_t first, std::uint64_t count) {
  for (const std::uint64_t end = first + count; first < end;) {
    const std::uint64_t together = std::min(end - first, by_history_.most_histories());
    run_to_end(first, together);
    by_history_.close(first, together);
    first += together;
  }
  batch_.collect_partials();
  device_.finish();
}

}  // namespace clatter
