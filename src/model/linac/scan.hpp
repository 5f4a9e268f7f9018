// What is measured in a water tank, at gantry 0 under fields that are centred on the axis.
#pragma once

#include <string>
#include <vector>

#include "support/vector.hpp"

namespace clatter {

struct TankSetup {
  std::array<double, 2> field{};  // x and y, at the isocentre
  double ssd = 0;
  int wedge = 0;  // its angle; its thin edge is towards +x
  bool operator==(const TankSetup&) const = default;
};

struct TankPoint {
  TankSetup setup;
  Vector at{};  // across the plane, in the plane, and depth
};

/// Doses in some unit of the scan's own.
struct Scan {
  enum class Kind { profile, depth_dose, outputs, wedge_factors };

  Kind kind = Kind::profile;
  std::string mode;  // empty where the file does not say
  double detector_radius = 0;
  std::vector<TankPoint> points;  // in rising `positions`
  std::vector<double> positions;  // along the scan; for outputs, the equivalent square
  std::vector<double> doses;
};

}  // namespace clatter
