#include "app/commission/commission.hpp"

#include <fmt/core.h>

#include <map>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "io/deck/machine_file.hpp"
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
        {"clatter commission 6x-10.mcc 6x-30.mcc -o linac.yaml --plot fit.png",
         "clatter commission scans.csv outputs.csv --mode 6X --calibration 0.8cGy --depth 10 --ssd "
         "90 -o linac.yaml"},
        {{"measured", &files_, "PTW .mcc files, or tables of scans or of outputs", "FILE",
          Option::Need::required},
         {"-o,--output", &output_, "The machine", "MACHINE.yaml", Option::Need::required},
         {"--mode", &mode_, "The beam of all the files; default: what the .mcc files say", "6X"},
         {"--machine", &machine_, "Start from this file, and keep its other modes", "FILE"},
         {"--calibration", &dose_, "The dose for one MU in a 10 x 10 cm field; default: 1cGy",
          "DOSE"},
         {"--depth", &depth_, "Of the calibration; default: that of the maximum", "LENGTH"},
         {"--ssd", &ssd_, "Of the calibration; default: 100", "LENGTH"},
         {"--plot", &plot_, "Draw the fit", "PICTURE"},
         {"--histories", &histories_, "For each of the two runs of a mode; default: 4e7", "N"},
         {"--force", &force_, "Replace the output", ""},
         device_option(&device_)}};
  }

  [[nodiscard]] Calibration calibration() const {
    Calibration own{.ssd = parse_option("--ssd", ssd_, Dimension::length)};
    if (!dose_.empty()) {
      const std::string dose = replaced(dose_, "/MU", "");
      own.dose =
          parse_option("--calibration", parse_number(dose) ? dose + " Gy" : dose, Dimension::dose);
    }
    if (own.dose < 0.002 || own.dose > 0.05)
      throw InputError("--calibration: give the dose for one MU, such as 0.01Gy or 1cGy");
    if (own.ssd < 60 || own.ssd > 200) throw InputError("--ssd: give a distance from 60 to 200 cm");
    if (depth_.empty()) return own;
    own.depth = parse_option("--depth", depth_, Dimension::length);
    if (own.depth < 0.5 || own.depth > 40)
      throw InputError("--depth: give a depth from 0.5 to 40 cm");
    return own;
  }

  [[nodiscard]] std::map<std::string, std::vector<Scan>> scans_by_mode() const {
    std::map<std::string, std::vector<Scan>> all;
    for (const std::string& file : files_) {
      for (const Scan& scan : read_scans(file))
        all[mode_.empty() ? scan.mode : mode_].push_back(scan);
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
    if (dose_.empty())
      terminal.warn("without --calibration, a monitor unit is taken to give 1 cGy");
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
    terminal.note(fmt::format("Wrote {}.", output_));
    return 0;
  }

  std::vector<std::string> files_;
  std::string output_, mode_, dose_, depth_, plot_, device_;
  std::string machine_ = "generic";
  std::string ssd_ = "100";
  std::string histories_ = "4e7";
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> commission_command() { return std::make_unique<Commission>(); }

}  // namespace clatter::cli
