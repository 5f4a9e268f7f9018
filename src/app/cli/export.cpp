#include "io/export.hpp"

#include <fmt/core.h>

#include "app/bench/benchmark_csv.hpp"
#include "app/bench/benchmark_file.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "io/dicom/tags.hpp"
#include "io/dose_export.hpp"
#include "io/hdf5/hdf5.hpp"
#include "io/hdf5/result_file.hpp"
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
         {"--image", &image_,
          "Of a detector: line-integrals (the default for views), primary-line-integrals, total, "
          "primary or scatter",
          "KIND"},
         {"-o,--output", &output_, "A .csv, .3ddose, .mhd, .mha, .nii, .nii.gz or .dcm", "FILE",
          Option::Need::required}}};
  }

  int run() override {
    if (hdf5::file_format(file_) == benchmark_format) {
      export_benchmark();
    } else {
      export_result();
    }
    return 0;
  }

  void export_benchmark() const {
    if (!tally_.empty() || !selections_.empty())
      throw InputError("a benchmark has no tallies; choose among its tables with --table");
    if (!lowercase(output_).ends_with(".csv"))
      throw InputError("a benchmark is exported as CSV; give -o FILE.csv");
    std::error_code absent;
    if (std::filesystem::equivalent(file_, output_, absent))
      throw InputError("the output is the benchmark itself; choose another with -o");
    write_file(output_, benchmark_csv(read_benchmark(file_), table_.empty() ? "table" : table_));
    Terminal().note(fmt::format("Wrote {}.", output_));
  }

  void export_result() const {
    if (!table_.empty()) throw InputError("--table is for benchmarks; a result takes --tally");
    Result result = read_result(file_);
    const std::vector<std::string> selections = make_dense({&result, 1}, selections_);
    std::vector<std::filesystem::path> sources{file_};
    for (const InputFile& input : result.inputs) sources.emplace_back(input.path);
    if (!image_.empty() ||
        (selections.empty() && exports_as_stack(find_tally(result, tally_), output_))) {
      select_in_all({&result, 1}, selections);
      const auto written =
          export_stack(result, find_tally(result, tally_), image_, output_, sources);
      return say_written(result, written, image_.empty() ? "line-integrals" : image_);
    }
    result.tallies = {find_tally(result, tally_)};
    select_in_all({&result, 1}, selections);
    const Array tally = absolute(result, std::move(result.tallies[0]));

    std::optional<dicom::DoseOrigin> origin;
    if (lowercase(output_).ends_with(".dcm")) {
      origin = dose_origin(result);
      // An export may well lie among a planning system's own files.
      if (std::filesystem::exists(output_) &&
          dicom::read(output_, "RTDOSE").text(dicom::tag::manufacturer) != "clatter")
        throw InputError(fmt::format("{} is another program's dose; choose another name", output_));
    }
    say_written(
        result, export_tally(tally, output_, sources, origin ? &*origin : nullptr),
        fmt::format("{}{} {}", name_of(tally.score),
                    tally.score == Score::count ? "" : " in " + tally.units,
                    result.run.scale ? fmt::format("for {:.4g} source particles", *result.run.scale)
                                     : "per source particle"));
  }

  static void say_written(const Result& result, const std::vector<std::filesystem::path>& files,
                          const std::string& what) {
    Terminal terminal;
    if (!result.run.complete)
      terminal.warn("the run was not finished; `run --resume` continues it");
    terminal.note(fmt::format("Wrote {}: {}.", joined({files.begin(), files.end()}), what));
  }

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
