// RTPLAN files. What the linac's model lacks is refused by name, with InputError.
#pragma once

#include "io/dicom/dataset.hpp"
#include "model/linac/beam.hpp"
#include "model/linac/machine.hpp"

namespace clatter::dicom {

struct FractionGroup {
  int number = 0;
  std::uint64_t fractions = 0;  // 0 if the plan does not say
  std::map<int, double> beams;  // the monitor units of those that treat, by their numbers
};

/// At least one.
std::vector<FractionGroup> fraction_groups(const Dataset& plan);

/// `position` holds where the plan gives none.
std::vector<Beam> read_beams(const Dataset& plan, const FractionGroup& group,
                             const Machine& machine, PatientPosition position);

}  // namespace clatter::dicom
