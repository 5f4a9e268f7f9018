// Fits one mode of a linac to measurements in water.
#pragma once

#include "engine/engine.hpp"
#include "model/linac/calibration.hpp"
#include "model/linac/scan.hpp"
#include "plot/figure.hpp"

namespace clatter {

struct Commissioning {
  Node start;  // a machine's keys
  std::string mode;
  std::vector<Scan> scans;
  Calibration calibration;
  std::uint64_t histories = 0;  // of the run that checks the calibration
};

struct FittedMode {
  Node keys;
  std::vector<std::vector<double>> doses;  // the model's at each scan's points, in the scan's unit
  double calibration_depth = 0;
  Estimate
      check;  // the dose by transport over that of the fit's quick model, where it is calibrated
};

/// The caution of a mode that has not been fitted to a depth dose and a profile.
inline std::string uncommissioned(const std::string& mode) {
  return "the machine's " + mode + " has not been commissioned with a depth dose and a profile";
}

/// If the machine lacks the mode, makes it from the one nearest in energy.
void add_mode(Node& machine, const std::string& mode);

/// Starts from the machine's own mode. Throws InputError where the fit does not converge, or ends
/// far from a scan.
FittedMode commission(const Commissioning& job, const Engine& engine, Observer& observer);

/// "10 x 10, SSD 90, depth dose"
std::string scan_title(const Scan& scan);

/// The share of the points above 10% of the peak that pass gamma with this share of it and
/// distance.
double passing_share(const Scan& scan, const std::vector<double>& model, double dose,
                     double distance);

std::string fit_summary(const Commissioning& job, const FittedMode& fit);
std::vector<std::vector<Panel>> fit_figure(const Commissioning& job, const FittedMode& fit);

/// What the measurements leave as it was.
std::vector<std::string> gaps_in(std::vector<Scan> scans);

/// The worst points against the tolerances of AAPM's MPPG 5.b.
struct ToleranceTable {
  std::string text;
  bool met = true;
};
ToleranceTable tolerance_table(const Commissioning& job, const FittedMode& fit);

}  // namespace clatter
