#include "app/inspect.hpp"

#include "compile/run_plans.hpp"
#include "engine/memory.hpp"

namespace clatter {

MemoryNeeds memory_needs(const Deck& deck) {
  return {device_bytes(deck.problem) + source_table_bytes(deck.problem),
          host_bytes(deck.problem, deck.settings.store)};
}

void foresee(const Deck& deck, Observer& observer) {
  const Problem& problem = deck.problem;
  report(deck, observer);
  energies_of(problem, ElectronScales(World(*problem.geometry, world_box(problem))), observer);
}

}  // namespace clatter
