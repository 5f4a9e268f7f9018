#include <fmt/format.h>

#include "bench/benchmark_file.hpp"
#include "bench/report.hpp"
#include "cli/commands.hpp"
#include "io/hdf5/hdf5.hpp"
#include "io/hdf5/result_file.hpp"
#include "jobs/validate/report.hpp"
#include "jobs/validate/validation_file.hpp"
#include "result/analysis/summary.hpp"

namespace clatter::cli {
namespace {

class Show : public Command {
  Description describe() override {
    return {"show",
            "Print the summary of a result, a benchmark or a validation again",
            {"clatter show result.h5"},
            {{"file", &file_, "An HDF5 file that clatter wrote", "FILE", Option::Need::required}}};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Reading the file", 0);
    if (hdf5::file_format(file_) == benchmark_format) {
      terminal.print(summary(read_benchmark(file_)));
    } else if (hdf5::file_format(file_) == validation_format) {
      terminal.print(summary(read_validation(file_)));
    } else {
      terminal.print(summary(read_result(file_)));
    }
    return 0;
  }

  std::string file_;
};

}  // namespace

std::unique_ptr<Command> show_command() { return std::make_unique<Show>(); }

}  // namespace clatter::cli
