// Fits one mode of a linac to measurements in water.
#pragma once

#include "app/plot/figure.hpp"
#include "engine/engine.hpp"
#include "model/linac/scan.hpp"

namespace clatter {

/// The dose for a monitor unit on the axis of a 10 x 10 cm field.
struct Calibration {
  double dose = 0.01;
  double ssd = 100;
  std::optional<double> depth;  // none: that of the maximum
};

struct Commissioning {
  Node start;  // a machine's keys
  std::string mode;
  std::vector<Scan> scans;
  Calibration calibration;
  std::uint64_t histories = 0;  // for the kernels, and again for the calibration
};

struct FittedMode {
  Node keys;
  std::vector<std::vector<double>> doses;  // the model's at each scan's points, in the scan's unit
  double calibration_depth = 0;
  Estimate
      check;  // the dose by transport over that of the fit's quick model, where it is calibrated
};

/// Starts from the machine's mode of that name, or else from the one nearest in energy.
FittedMode commission(const Commissioning& job, const Engine& engine, Observer& observer);

std::string fit_summary(const Commissioning& job, const FittedMode& fit);
std::vector<std::vector<Panel>> fit_figure(const Commissioning& job, const FittedMode& fit);

/// What the measurements leave as it was.
std::vector<std::string> gaps_in(const std::vector<Scan>& scans);

}  // namespace clatter
