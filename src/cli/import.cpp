#include "jobs/import/import.hpp"

#include <fmt/core.h>

#include "cli/calibration_flags.hpp"
#include "cli/commands.hpp"
#include "io/deck/deck.hpp"
#include "io/spared_files.hpp"
#include "support/files.hpp"

namespace clatter::cli {
namespace {

class Import : public Command {
  Description describe() override {
    return {
        "import",
        "Write a deck that recalculates the plan in a DICOM export",
        {"clatter import export/ --calibration 1cGy --depth max --ssd 100 -o plan.yaml",
         "clatter import export/ --machine linac.yaml -o plan.yaml"},
        calibration_.after(
            {{"folder", &folder_, "With a CT and a plan, and perhaps structures and a dose",
              "FOLDER", Option::Need::required},
             {"-o,--output", &output_, "The deck; default: standard output", "DECK.yaml"},
             {"--machine", &machine_,
              "The linac's file, or generic; its calibration holds unless one is given", "FILE"},
             {"--force", &force_, "Replace the deck", ""}})};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Reading the DICOM files", 0);
    if (!force_) require_absent(output_);
    require_spared(output_, {{machine_}});
    const ImportOptions options{machine_, calibration_.keys()};
    if (!options.calibration && machine_.empty())
      CalibrationFlags::demand("\nOr name a --machine that has a calibration.");
    const std::string path = output_.empty() ? "the deck" : output_;
    const std::string text = imported_deck(folder_, path, options, terminal);
    if (output_.empty()) {
      terminal.print(text);
    } else {
      write_file(output_, text);
      terminal.note(fmt::format("Wrote {}.", output_));
    }
    // A deck that is refused is there to be mended.
    report(parse_deck(text, path), terminal);
    return 0;
  }

  std::string folder_, output_, machine_;
  CalibrationFlags calibration_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> import_command() { return std::make_unique<Import>(); }

}  // namespace clatter::cli
