#include "compile/run_plans.hpp"

#include "compile/source_plans.hpp"

namespace clatter {

RunPlans plan_run(const Problem& problem, std::uint64_t seed, const World& world,
                  SceneTables& scene) {
  RunPlans plans{scene.setup()};
  shared::Setup& setup = plans.setup;
  setup.seed_low = static_cast<std::uint32_t>(seed);
  setup.seed_high = static_cast<std::uint32_t>(seed >> 32);
  PlanBuilder builder{world, plans.tables, setup.features};
  setup.sources = add_source_plans(problem, builder);
  plans.tallies = add_tally_plans(problem, scene, builder, setup.tallies);
  return plans;
}

CompiledProblem::CompiledProblem(const Problem& problem, Observer& observer)
    : world(*problem.geometry, world_box(problem)),
      scene(world, problem.physics, energies_of(problem, ElectronScales(world), observer),
            observer),
      run(plan_run(problem, 1, world, scene)) {}

std::size_t source_table_bytes(const Problem& problem) {
  const World world(*problem.geometry, world_box(problem));
  TableBuffer tables;
  shared::Features features{};
  PlanBuilder builder{world, tables, features};
  add_source_plans(problem, builder);
  return std::span(tables.quads()).size_bytes();
}

}  // namespace clatter
