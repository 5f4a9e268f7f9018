#include "jobs/run/inspect.hpp"

#include <fmt/format.h>

#include "compile/run_plans.hpp"
#include "compile/variance_reduction.hpp"
#include "engine/memory.hpp"
#include "result/analysis/reference_dose.hpp"

namespace clatter {

MemoryNeeds memory_needs(const Deck& deck) {
  return {device_bytes(deck.problem) + source_table_bytes(deck.problem),
          host_bytes(deck.problem, deck.settings.store)};
}

void foresee(const Deck& deck, Observer& observer) {
  const Problem& problem = deck.problem;
  report(deck, observer);
  const SourceEnergies energies =
      energies_of(problem, ElectronScales(World(*problem.geometry, world_box(problem))), observer);
  choose_variance_reduction(problem, deck.settings.variance_reduction, energies, observer);
}

void note_axes(const Deck& deck, Observer& observer) {
  const std::string axes = directions_text(deck.problem.geometry->orientation.patient);
  if (!axes.empty()) observer.note(fmt::format("In this patient, {}.", axes));
}

void explain_end(const Deck& deck, const Result& result, Observer& observer) {
  const StopRule& stop = deck.settings.stop;
  if (!stop.is_set()) return;
  const bool early = result.run.histories < deck.settings.histories;
  if (const std::optional<double> target = stop.relative_error) {
    const Array& tally = result.tallies[stop.tally];
    const double error = relative_error_near_peak(tally);
    if (error <= *target) {
      return observer.note(fmt::format("Met the target error of {:g}%.", 100 * *target));
    }
    observer.warn(
        fmt::format("the tally {} has not met its target error of {:g}%{}; {}go on with --resume",
                    tally.name, 100 * *target, error > 0 ? "" : " (it is empty, or has one batch)",
                    early ? "" : "raise `histories` and "));
  }
  if (early) observer.note("Stopped on time; --resume runs as long again.");
}

}  // namespace clatter
