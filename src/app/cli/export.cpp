#include "io/export.hpp"

#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "io/hdf5/result_file.hpp"
#include "support/names.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace clatter::cli {
namespace {

class Export : public Command {
  Description describe() override {
    return {"export",
            "Write one tally of a result for other programs",
            {"clatter export result.h5 --tally dose -o dose.nii.gz",
             "clatter export result.h5 --tally organs -o organs.csv"},
            {{"file", &file_, "A result", "FILE", Option::Need::required},
             {"--tally", &tally_, "The tally to write; default: the first", "NAME"},
             select_option(&selections_),
             {"-o,--output", &output_, "A .csv, .3ddose, .mhd, .mha, .nii or .nii.gz", "FILE",
              Option::Need::required}}};
  }

  int run() override {
    Result result = read_result(file_);
    result.tallies = {find_tally(result, tally_)};
    select_in_all({&result, 1}, selections_);
    const Array tally = absolute(result, std::move(result.tallies[0]));
    std::vector<std::filesystem::path> sources{file_};
    for (const InputFile& input : result.inputs) sources.emplace_back(input.path);

    const std::vector<std::filesystem::path> written = export_tally(tally, output_, sources);
    Terminal terminal;
    if (!result.run.complete)
      terminal.warn("the run was not finished; `run --resume` continues it");
    terminal.note(
        fmt::format("Wrote {}: {}{} {}.", joined({written.begin(), written.end()}),
                    name_of(tally.score), tally.score == Score::count ? "" : " in " + tally.units,
                    result.run.scale ? fmt::format("for {:.4g} source particles", *result.run.scale)
                                     : "per source particle"));
    return 0;
  }

  std::string file_;
  std::string tally_;
  std::string output_;
  std::vector<std::string> selections_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace clatter::cli
