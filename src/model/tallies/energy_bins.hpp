// A filter by the particle's energy. A bin includes its upper edge.
#pragma once

#include "model/figures.hpp"
#include "model/tallies/place.hpp"

namespace clatter {

struct EnergyBins {
  static constexpr const char* key = "energy_bins";

  Axis bins;  // MeV

  static EnergyBins read(const Value& value) { return {read_axis(value, Dimension::energy)}; }

  void check(const Problem& /*problem*/, const Scoring& scoring, const Findings& findings) const {
    if (scoring.estimator != Estimator::crossing && scoring.score != Score::fluence) {
      findings.refuse(
          "only fluence and detectors are resolved in energy; remove it or change `score`");
    }
    if (bins.from() < 0 || bins.to() > 1e3)
      findings.refuse("give edges from 0 to 1 GeV; check the unit");
  }

  [[nodiscard]] Coordinate axis(const Problem& /*problem*/) const {
    return binned_axis("energy", "MeV", bins);
  }

  void pack(PlanBuilder& builder, const Problem& /*problem*/, int stride,
            shared::FilterPlan& plan) const {
    std::vector<float> just_above;
    for (const double edge : bins.edges) {
      just_above.push_back(std::nextafter(static_cast<float>(edge), HUGE_VALF));
    }
    plan.energy_edges = builder.tables.add_words(just_above);
    plan.energy_bins = static_cast<int>(bins.bins());
    plan.energy_stride = stride;
  }
};

}  // namespace clatter
