#include "jobs/validate/validate.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "io/hdf5/hdf5.hpp"
#include "jobs/validate/report.hpp"
#include "jobs/validate/validation_figure.hpp"
#include "jobs/validate/validation_file.hpp"

namespace clatter::cli {
namespace {

class Validate : public Command {
  Description describe() override {
    return {
        "validate",
        "Run cases against reference values; exit 1 on a miss",
        {"clatter validate", "clatter validate geant4 tg195/case2 --plots plots",
         "clatter validate --full --data tg195 -o validation.h5", "clatter validate my-cases/"},
        {{"cases", &cases_, "Case files, folders of them, or built-in names; default: the suite",
          "CASE"},
         {"--full", &options_.full, "More histories and more checks, for a GPU"},
         {"--data", &data_, "The folder of spectra and phantoms that some cases need", "FOLDER"},
         {"--strict", &strict_, "Exit 1 also if a case is skipped or inconclusive"},
         {"--all", &all_, "Print every value, not only each check's worst"},
         {"-o,--output", &output_, "Write the values to an HDF5 file", "FILE"},
         {"--plots", &plots_, "Draw each case, with its residuals, into this folder", "FOLDER"},
         set_option(&options_.overrides),
         device_option(&device_)}};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Reading the cases", 0);
    if (!output_.empty()) hdf5::require_replaceable(output_, validation_format);
    if (!plots_.empty()) prepare_plot_folder(plots_);
    options_.data = data_;
    const Validation validation = validate(cases_, options_, device_, terminal);
    terminal.print(summary(validation, all_ ? Detail::all : Detail::worst));
    if (!output_.empty()) write_validation(output_, validation);
    if (!plots_.empty()) plot_validation(validation, plots_);
    const auto passed = [](const CaseResult& result) {
      return verdict(result) == Verdict::pass || verdict(result) == Verdict::known;
    };
    if (strict_ && !std::ranges::all_of(validation.cases, passed)) return 1;
    return verdict(validation) == Verdict::miss ? 1 : 0;
  }

  std::vector<std::string> cases_;
  ValidationOptions options_;
  std::string data_;
  std::string output_;
  std::string plots_;
  std::string device_;
  bool all_ = false;
  bool strict_ = false;
};

}  // namespace

std::unique_ptr<Command> validate_command() { return std::make_unique<Validate>(); }

}  // namespace clatter::cli
