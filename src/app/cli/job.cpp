#include "app/cli/job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/interrupts.hpp"
#include "app/inspect.hpp"
#include "engine/engine.hpp"
#include "engine/run.hpp"
#include "io/deck/resolved.hpp"
#include "io/spared_files.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"

namespace clatter {

namespace {

/// The ranks of a node take its GPUs in turn; without a GPU they all take the best device.
DeviceInfo device_of_rank(const std::string& choice, const Ranks& ranks, Observer& observer) {
  const std::vector<DeviceInfo> devices = matching_devices(choice);
  if (choice.empty() || choice == "auto") {
    if (const std::string advice = missing_driver_advice(devices); !advice.empty()) {
      observer.warn(advice);
    }
  }
  const std::size_t gpus = std::ranges::count(devices, DeviceKind::gpu, &DeviceInfo::kind);
  return devices[gpus > 0 ? ranks.index_on_node() % gpus : 0];
}

/// Nodes may see different files under one name.
void require_one_deck(const Deck& deck, Ranks& ranks) {
  if (ranks.count() == 1) return;
  Hash hash;
  hash.add(resolved_deck(deck, deck.settings.histories, deck.settings.first_batch_size()));
  for (const InputFile& file : deck.files) hash.add(file.hash);
  const StopRule& stop = deck.settings.stop;
  hash.add(fmt::format("{} {}", stop.relative_error.value_or(0), stop.seconds.value_or(0)));
  const std::string first = ranks.from_first(hash).hex();
  ranks.together([&] {
    if (hash.hex() == first) return;
    throw InputError("the deck or its files are not those of rank 0; give every rank the same");
  });
}

void explain_costs(const MergeCosts& costs, Observer& observer) {
  observer.note(fmt::format(
      "Adding up the ranks took {:.3f} s for shared batches ({}), and {:.3f} s for the result.",
      costs.shared_batch_seconds, costs.shared_batches, costs.collect_seconds));
}

}  // namespace

JobOutcome run_job(const Job& job, Ranks& ranks, Observer& observer) {
  const Stopwatch started;
  exit_on_interrupt();
  // A GPU's driver takes as long to wake as a CT to read. Its errors come again when it is asked.
  const auto waking = std::async(std::launch::async, list_devices);
  Deck deck;
  std::filesystem::path output;
  std::optional<OutputClaim> claim;
  std::optional<Result> checkpoint;
  std::optional<Engine> engine;
  ranks.together([&] {
    deck = read_deck(job.deck, job.overrides);
    report(deck, observer);
    note_axes(deck, observer);
    if (ranks.is_first()) {
      output = job.output.empty() ? deck.output : job.output;
      require_spared(output, deck.files);
      require_spared(output, {{job.deck}});
      claim.emplace(output);
      checkpoint = prepare_output(output, job.existing, deck, observer);
    }
    waking.wait();
    engine.emplace(
        device_of_rank(device_choice(job.device, deck.settings.engine.device), ranks, observer));
  });
  require_one_deck(deck, ranks);
  std::optional<Run> run(
      engine->start(deck.problem, deck.settings,
                    {&observer, &ranks, checkpoint ? &*checkpoint : nullptr, started}));
  checkpoint.reset();

  constexpr double usual_interval = 60;
  double next_checkpoint = ranks.from_first(job.checkpoint_seconds.value_or(usual_interval));
  while (true) {
    if (!run->finished()) run->advance(next_checkpoint - run->seconds());
    // Not before the first round: some drivers compile in it, and there is nothing yet to lose.
    defer_interrupts();
    const int signal = run->finished() ? 0 : std::ranges::max(ranks.gather(deferred_interrupt()));
    const bool last = run->finished() || signal != 0;
    if (!last && run->seconds() < next_checkpoint) continue;

    const Stopwatch writing;
    Result result = with_deck(run->result(), deck);
    const MergeCosts costs = run->merge_costs();
    // A GPU takes as long to give back as a result to write.
    [[maybe_unused]] const auto closing = std::async(std::launch::async, [&] {
      if (!last) return;
      run.reset();
      engine.reset();
    });
    ranks.together([&] {
      if (ranks.is_first()) write_result(output, result);
    });
    if (last) {
      if (ranks.count() > 1) explain_costs(costs, observer);
      if (ranks.is_first() && signal == 0) explain_end(deck, result, observer);
      observer.note(
          fmt::format("{} {}", signal == 0 ? "Wrote" : "Interrupted; saved", output.string()));
      return {std::move(result), signal};
    }
    const double cost = writing.seconds();
    const double interval = job.checkpoint_seconds.value_or(std::max(usual_interval, 100 * cost));
    next_checkpoint = ranks.from_first(run->seconds() + cost + interval);
  }
}

}  // namespace clatter
