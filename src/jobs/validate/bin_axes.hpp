// The ways in which a tally's bins can be told apart: by place, energy, region or scatter class.
#pragma once

#include <string>
#include <vector>

#include "result/result.hpp"
#include "support/units.hpp"

namespace clatter {

struct BinAxis {
  std::string name;
  Dimension dimension = Dimension::number;  // length or energy; number for named slots
  std::vector<double> centres;              // of its slots; the indices of named ones
  std::vector<std::string> labels;          // of its slots
  std::vector<std::size_t> slot_of_bin;
};

/// A mesh has x, y, z and ring; a detector u, v and scatter; regions have region. Each may have
/// energy. Rings are square, about the z axis, and have the positive x edges for their own.
std::vector<BinAxis> bin_axes(const Array& tally);

}  // namespace clatter
