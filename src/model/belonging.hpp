// Whether files that are used together belong together. Each check throws InputError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/geometry/patient.hpp"
#include "model/linac/beam.hpp"
#include "model/linac/machine.hpp"

namespace clatter {

/// One of a plan's beams that treat, in one of its fraction groups.
struct PlannedBeam {
  std::string plan;  // a hash of its UID
  std::int64_t group = 0, number = 0;
  std::int64_t deliveries = 0;  // in the run: 0 for a beam that is left out
};

/// What an RTDOSE says that it holds.
struct DoseLabel {
  /// A plan, or one of its fraction groups, or some beams of that group.
  struct Part {
    std::string plan;
    std::optional<std::int64_t> group;
    std::vector<std::int64_t> beams;
  };

  std::vector<Part> parts;
  bool one_fraction = false;  // and not all of them
  std::string obstacle;       // why it is no physical dose of whole beams, if it is not
  bool relative = false;      // and not in Gy
};

/// Of an object that is used on a CT, or on a run's result. Messages call the object "it".
void require_same_scan(const Identity& object, const Identity& ct);

bool holds_beam(const DoseLabel& dose, const PlannedBeam& beam);

/// That the dose holds just the beams that were run. A run without a plan may meet any dose.
void require_same_beams(const DoseLabel& dose, const std::vector<PlannedBeam>& run);

/// The part of its plan that a run holds; none where no RTDOSE could name it.
std::optional<DoseLabel::Part> delivered_part(const std::vector<PlannedBeam>& run);

/// Puts in use the machine's collimator that the beams were planned for, and throws if it has none.
/// One without boundaries suits any single layer.
void choose_leaves(const std::vector<Beam>& beams, Machine& machine);

}  // namespace clatter
