// `clatter commission`: from files of measurements to a machine's file.
#pragma once

#include "jobs/commission/commission.hpp"
#include "model/linac/calibration.hpp"
#include "support/observer.hpp"

namespace clatter {

struct CommissionOptions {
  std::vector<std::string> files;
  std::string sweeping_gaps;
  std::string leaves;  // the one of the machine's collimators to keep
  std::string output, plot, device;
  std::string mode;                 // of all the files; empty: what they say
  std::string machine = "generic";  // to start from
  Calibration calibration;
  std::uint64_t histories = 0;
  bool force = false;
};

/// Returns the tables of the fits, which end with those of the tolerances.
ToleranceTable commission_machine(const CommissionOptions& options, Observer& observer);

}  // namespace clatter
