#include "compile/source_plans.hpp"

namespace clatter {

shared::SourceSetup add_source_plans(const Problem& problem, PlanBuilder& builder) {
  const TagLayout tags = tag_layout(problem);
  double mean_importance = 0;
  for (const Source& source : problem.sources)
    mean_importance += source.weight * source.yield * source.importance;
  mean_importance /= mean_yield(problem.sources);

  std::vector<shared::SourcePlan> plans;
  std::vector<double> chances;
  for (std::size_t number = 0; number < problem.sources.size(); ++number) {
    const Source& source = problem.sources[number];
    if (source.weight == 0) continue;
    shared::SourcePlan& plan = plans.emplace_back(pack(source, builder));
    chances.push_back(source.weight * source.yield * source.importance);
    plan.weight =
        static_cast<float>(int{shared::UNIT_WEIGHT} * mean_importance / source.importance);
    plan.tag = tags.sources ? static_cast<int>(number << tags.view_bits) : 0;
    builder.features.weights |= plan.weight != plans.front().weight;
  }
  builder.features.many_sources = plans.size() > 1;
  return {plans.front(), builder.tables.add_words(plans),
          builder.tables.add_records(alias_columns(chances)), static_cast<int>(plans.size()),
          tags.views};
}

}  // namespace clatter
