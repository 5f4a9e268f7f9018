// The flags that `import` and `verify` share.
#pragma once

#include "cli/calibration_flags.hpp"
#include "io/deck/machine_file.hpp"
#include "jobs/import/import.hpp"
#include "support/text.hpp"

namespace clatter::cli {

class ImportFlags {
 public:
  std::vector<Option> after(std::vector<Option> others) {
    others.insert(
        others.end(),
        {{"--machine", &options_.machine,
          "A built-in name, a file, or a folder of files from which the plan's machine name picks",
          "MACHINE"},
         {"--ramp", &options_.ramp, "The scanner's table of CT number against density", "FILE"},
         {"--dose-to", &options_.dose_to, "The planning system's convention; default: medium",
          "water|medium"}});
    return calibration_.after(std::move(others));
  }

  /// Throws InputError where the calibration is plainly missing.
  [[nodiscard]] ImportOptions options() const {
    ImportOptions options = options_;
    options.calibration = calibration_.keys();
    const std::string machine = lowercase(options.machine);
    if (!options.calibration &&
        (machine.empty() || (machine != "generic" && is_builtin_machine(machine))))
      CalibrationFlags::demand("\nOr name a --machine that has a calibration.");
    return options;
  }

 private:
  ImportOptions options_;
  CalibrationFlags calibration_;
};

}  // namespace clatter::cli
