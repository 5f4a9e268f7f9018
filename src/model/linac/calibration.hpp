// What turns a linac's monitor units into gray.
#pragma once

#include "model/linac/machine.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// The dose to water for one monitor unit, on the axis of a 10 x 10 cm field.
struct Calibration {
  double dose = 0;
  std::optional<double> depth;  // none: that of the maximum
  double ssd = 0;
};

/// Of `{dose, depth, ssd}`.
Calibration read_calibration(const Value& map);

/// Sets the mode's `photons_per_mu`, and returns the depth at which it did.
double calibrate(const Machine& machine, BeamMode& mode, const Calibration& calibration);

}  // namespace clatter
