// The sections that the pages of `report` and `verify` share.
/// A dose over its patient. What it points to must outlive it.
#pragma once

#include <string>
#include "model/geometry/geometry.hpp"
#include "result/array.hpp"

namespace clatter {

struct ShownDose {
  const Geometry& patient;
  const Array& dose;
  std::string unit;
  const Array* reference = nullptr;
  const Array* gamma = nullptr;      // with a reference
  std::vector<std::string> targets;  // structures that are outlined before any other
};

/// Each structure's figures, and its histogram.
std::string structures_section(const ShownDose& shown);

/// Slices to scroll through, which a script in the page draws.
std::string slices_section(const ShownDose& shown);

}  // namespace clatter
