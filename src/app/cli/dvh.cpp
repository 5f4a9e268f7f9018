#include <fmt/core.h>

#include "analysis/dose_volume.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "io/hdf5/result_file.hpp"
#include "io/spared_files.hpp"
#include "io/tables/cells.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter::cli {
namespace {

/// The percentage of each structure that gets at least each dose.
std::string curves_csv(const std::vector<DoseVolume>& histograms) {
  std::string text = "dose_Gy";
  double top = 0;
  for (const DoseVolume& each : histograms) {
    text += ',' + csv_cell(each.name);
    top = std::fmax(top, each.dose_to(0));
  }
  constexpr int steps = 1000;
  for (int step = 0; step <= steps + 1; ++step) {
    text += fmt::format("\n{:.6g}", top * step / steps);
    for (const DoseVolume& each : histograms) {
      text += each.curve.empty()
                  ? ","
                  : fmt::format(",{:.6g}", 100 * each.share_above(top * step / steps));
    }
  }
  return text + '\n';
}

class Dvh : public Command {
  Description describe() override {
    return {"dvh",
            "Give each structure's volume, mean dose and dose-volume histogram",
            {"clatter dvh plan.h5", "clatter dvh plan.h5 --tally dose -o curves.csv"},
            {{"file", &file_, "A result with structures", "FILE", Option::Need::required},
             {"--tally", &tally_, "A mesh of dose; default: the first", "NAME"},
             select_option(&selections_),
             {"-o,--output", &output_, "The curves, in percent of the volume", "FILE.csv"}}};
  }

  int run() override {
    if (!output_.empty() && !lowercase(output_).ends_with(".csv"))
      throw InputError("the curves are written as CSV; give -o FILE.csv");
    Result result = read_result(file_);
    require_spared(output_, result.inputs);
    select_in_all({&result, 1}, selections_);
    const std::vector<DoseVolume> histograms =
        dose_volumes(dose_of(result, tally_), result.patient.get());
    std::vector<TextTable::Column> columns;
    for (const std::string& heading :
         dose_volume_headings(result.run.scale ? "Gy" : "Gy per particle"))
      columns.push_back({heading});
    columns[0].align = TextTable::Align::left;
    TextTable table(columns);
    for (const DoseVolume& each : histograms) table.add_row(dose_volume_cells(each));
    Terminal terminal;
    for (const std::string& warning : dose_volume_warnings(histograms)) terminal.warn(warning);
    terminal.print(table.text());
    if (!output_.empty()) write_file(output_, curves_csv(histograms));
    return 0;
  }

  std::string file_, tally_, output_;
  std::vector<std::string> selections_;
};

}  // namespace

std::unique_ptr<Command> dvh_command() { return std::make_unique<Dvh>(); }

}  // namespace clatter::cli
