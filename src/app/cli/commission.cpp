#include "app/commission/commission.hpp"

#include <fmt/core.h>

#include <map>

#include "app/cli/calibration_flags.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "io/deck/machine_file.hpp"
#include "io/spared_files.hpp"
#include "io/tables/scan_files.hpp"
#include "support/files.hpp"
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
            {{"measured", &files_, "PTW .mcc files, or tables of scans or of outputs", "FILE",
              Option::Need::required},
             {"-o,--output", &output_, "The machine", "MACHINE.yaml", Option::Need::required},
             {"--mode", &mode_, "The beam of all the files; default: what the .mcc files say",
              "6X"},
             {"--machine", &machine_, "Start from this file, and keep its other modes", "FILE"},
             {"--plot", &plot_, "Draw the fit", "PICTURE"},
             {"--histories", &histories_, "Of the run that checks the calibration; default: 4e6",
              "N"},
             {"--force", &force_, "Replace the output", ""},
             device_option(&device_)})};
  }

  [[nodiscard]] Calibration calibration() const {
    std::optional<Node> keys = calibration_.keys();
    if (!keys) CalibrationFlags::demand();
    Document document;
    return read_calibration(Value(*keys, document));
  }

  [[nodiscard]] std::map<std::string, std::vector<Scan>> scans_by_mode() const {
    std::map<std::string, std::vector<Scan>> all;
    for (const std::string& file : files_) {
      for (const Scan& scan : read_scans(file)) all[scan.mode].push_back(scan);
    }
    if (!mode_.empty()) {
      if (all.size() - all.count("") > 1) {
        throw InputError(
            fmt::format("the files are of several beams, {} and {}, and --mode would fit them as "
                        "one; leave it out, or give one beam's files",
                        std::next(all.rbegin())->first, all.rbegin()->first));
      }
      std::vector<Scan> scans;
      for (const auto& [stated, own] : all) append(scans, own);
      return {{mode_, scans}};
    }
    if (!all.contains("")) return all;
    if (all.size() != 2)
      throw InputError("a table does not say which beam it is of; add --mode, as in --mode 6X");
    append(all.rbegin()->second, all[""]);
    all.erase("");
    return all;
  }

  int run() override {
    if (!force_ && std::filesystem::exists(output_))
      throw InputError(
          fmt::format("{} exists; choose another name, or replace it with --force", output_));
    for (const std::string& file : files_) require_spared(output_, {{file}});
    require_writable(output_);
    if (!plot_.empty()) require_drawable(plot_);
    Commissioning job{.start = machine_tree(machine_),
                      .calibration = calibration(),
                      .histories = parse_count(histories_).value_or(0)};
    if (job.histories < 100'000 || job.histories > max_batch_size)
      throw InputError("--histories: give a count from 1e5 to 1e9");
    if (machine_of(job.start, machine_).modes.empty()) throw InputError(machine_ + " has no modes");
    const auto all = scans_by_mode();

    Terminal terminal;

    Node fitted = job.start;
    if (machine_ == "generic") fitted.set("modes", empty_map());
    const Engine engine(device_choice(device_));
    Figure figure;
    for (const auto& [mode, scans] : all) {
      job.mode = mode;
      job.scans = scans;
      for (const std::string& doubt : gaps_in(scans))
        terminal.warn(fmt::format("{}: {}", mode, doubt));
      const FittedMode fit = commission(job, engine, terminal);
      fitted.find("modes")->set(mode, fit.keys);
      terminal.print(fit_summary(job, fit));
      append(figure.rows, fit_figure(job, fit));
    }
    write_file(
        output_,
        "# Fitted by `clatter commission`. Open fields say nothing of `leaves`: enter your own.\n" +
            yaml_text(fitted));
    if (!plot_.empty()) draw(figure, plot_);
    if (are_generic(machine_of(fitted, output_).leaves))
      terminal.warn(
          "open fields say nothing of the `leaves`, so they are the generic ones; enter your own "
          "transmission and gap");
    terminal.note(fmt::format("Wrote {}.", output_));
    return 0;
  }

  std::vector<std::string> files_;
  std::string output_, mode_, plot_, device_;
  std::string machine_ = "generic";
  CalibrationFlags calibration_;
  std::string histories_ = "4e6";
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> commission_command() { return std::make_unique<Commission>(); }

}  // namespace clatter::cli
