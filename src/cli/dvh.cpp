#include <fmt/format.h>

#include "cli/commands.hpp"
#include "io/hdf5/result_file.hpp"
#include "io/spared_files.hpp"
#include "jobs/report/histograms.hpp"
#include "result/analysis/dose_volume.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter::cli {
namespace {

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

  int run(Terminal& terminal) override {
    terminal.begin("Making the histograms", 0);
    if (!output_.empty() && !lowercase(output_).ends_with(".csv"))
      throw InputError("the curves are written as CSV; give -o FILE.csv");
    Result result = read_result(file_);
    require_spared(output_, result.inputs);
    select_in_all({&result, 1}, selections_);
    const std::vector<DoseVolume> histograms =
        dose_volumes(dose_of(result, tally_), result.patient.get());

    for (const std::string& warning : dose_volume_warnings(histograms)) terminal.warn(warning);
    terminal.print(dose_volume_table(histograms, result.run.scale ? "Gy" : "Gy per particle"));
    if (!output_.empty()) write_file(output_, dose_volume_csv(histograms));
    return 0;
  }

  std::string file_, tally_, output_;
  std::vector<std::string> selections_;
};

}  // namespace

std::unique_ptr<Command> dvh_command() { return std::make_unique<Dvh>(); }

}  // namespace clatter::cli
