

#include "cli/calibration_flags.hpp"
#include "cli/commands.hpp"
#include "io/deck/machine_file.hpp"
#include "jobs/commission/commission_job.hpp"
#include "support/text.hpp"

namespace clatter::cli {
namespace {

class Commission : public Command {
  Description describe() override {
    return {
        "commission",
        "Fit a linac's beams to water-tank scans and output factors",
        {"clatter commission 6x-10.mcc 6x-30.mcc --calibration 1cGy --depth max --ssd 100 -o "
         "linac.yaml --plot fit.png",
         "clatter commission scans.csv outputs.csv --mode 6X --calibration 0.8cGy --depth 10 --ssd "
         "90 -o linac.yaml"},
        calibration_.after(
            {{"measured", &options_.files,
              ".mcc or .asc files, or tables of scans, outputs or wedge factors", "FILE"},
             {"-o,--output", &options_.output, "The machine", "MACHINE.yaml",
              Option::Need::required},
             {"--mode", &options_.mode, "The beam of all the files; default: what the files say",
              "6X"},
             {"--machine", &options_.machine,
              "Start from this built-in name or file, and keep its other modes", "MACHINE"},
             {"--sweeping-gaps", &options_.sweeping_gaps,
              "Fit the leaves' transmission and gap to this table", "FILE.csv"},
             {"--leaves", &options_.leaves, "Keep only this one of the machine's collimators",
              "NAME"},
             {"--strict", &strict_, "Exit with 1 where the fit misses a tolerance of MPPG 5", ""},
             {"--plot", &options_.plot, "Draw the fit", "PICTURE"},
             {"--histories", &histories_, "Of the run that checks the calibration; default: 4e6",
              "N"},
             {"--force", &options_.force, "Replace the output", ""},
             device_option(&options_.device)})};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Reading the scans", 0);
    std::optional<Node> keys = calibration_.keys();
    if (!keys) CalibrationFlags::demand();
    Document document;
    options_.calibration = read_calibration(Value(*keys, document));
    options_.histories = parse_count(histories_).value_or(0);
    const ToleranceTable said = commission_machine(options_, terminal);
    terminal.print(said.text);
    return strict_ && !said.met ? 1 : 0;
  }

  CommissionOptions options_;
  CalibrationFlags calibration_;
  std::string histories_ = "4e6";
  bool strict_ = false;
};

}  // namespace

std::unique_ptr<Command> commission_command() { return std::make_unique<Commission>(); }

}  // namespace clatter::cli
