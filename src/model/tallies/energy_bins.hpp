// A filter by the particle's energy. A bin includes its upper edge.
#pragma once

#include "model/figures.hpp"
#include "model/tallies/place.hpp"
#include "support/findings.hpp"

namespace clatter {

struct EnergyBins {
  static constexpr const char* key = "energy_bins";

  Axis bins;  // MeV

  static EnergyBins read(const Value& value) { return {read_axis(value, Dimension::energy)}; }

  void check(const Problem& /*problem*/, const Findings& findings) const {
    if (bins.from() < 0 || bins.to() > 1e3)
      findings.refuse("give edges from 0 to 1 GeV; check the unit");
  }

  [[nodiscard]] Coordinate axis(const Problem& /*problem*/) const {
    return binned_axis("energy", "MeV", bins);
  }
};

}  // namespace clatter
