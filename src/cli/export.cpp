
#include <fmt/format.h>

#include "bench/benchmark_csv.hpp"
#include "bench/benchmark_file.hpp"
#include "cli/commands.hpp"
#include "io/hdf5/hdf5.hpp"
#include "io/hdf5/result_file.hpp"
#include "io/result_export.hpp"
#include "io/spared_files.hpp"
#include "support/files.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter::cli {
namespace {

class Export : public Command {
  Description describe() override {
    return {
        "export",
        "Write one tally of a result, or a benchmark, for other programs",
        {"clatter export result.h5 --tally dose -o dose.nii.gz",
         "clatter export result.h5 --tally organs -o organs.csv",
         "clatter export layouts.h5 -o layouts.csv"},
        {{"file", &file_, "A result or a benchmark", "FILE", Option::Need::required},
         {"--table", &table_, "Of a benchmark: table (the default), segments or in_flight", "NAME"},
         {"--tally", &tally_, "The tally to write; default: the first", "NAME"},
         select_option(&selections_),
         {"--deck", &deck_,
          "For an RTDOSE whose CT and plan are not beside the result: the run's deck", "FILE"},
         {"--image", &image_,
          "Of a detector: line-integrals (the default for views), primary-line-integrals, total, "
          "primary or scatter",
          "KIND"},
         {"-o,--output", &output_, "A .csv, .3ddose, .mhd, .mha, .nii, .nii.gz or .dcm", "FILE",
          Option::Need::required}}};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Exporting", 0);
    if (hdf5::file_format(file_) == benchmark_format) {
      export_benchmark(terminal);
    } else {
      if (!table_.empty()) throw InputError("--table is for benchmarks; a result takes --tally");
      export_result(read_result(file_), {output_, tally_, selections_, image_, file_, deck_},
                    terminal);
    }
    return 0;
  }

  void export_benchmark(Terminal& terminal) const {
    if (!tally_.empty() || !selections_.empty())
      throw InputError("a benchmark has no tallies; choose among its tables with --table");
    if (!lowercase(output_).ends_with(".csv"))
      throw InputError("a benchmark is exported as CSV; give -o FILE.csv");
    require_spared(output_, {{file_}});
    write_file(output_, benchmark_csv(read_benchmark(file_), table_.empty() ? "table" : table_));
    terminal.note(fmt::format("Wrote {}.", output_));
  }

  std::string deck_;
  std::string image_;
  std::string file_;
  std::string tally_;
  std::string table_;
  std::string output_;
  std::vector<std::string> selections_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace clatter::cli
