#include <fmt/format.h>

#include "cli/commands.hpp"
#include "io/tally_input.hpp"
#include "jobs/report/dose_report.hpp"
#include "support/files.hpp"
#include "support/input_stream.hpp"

namespace clatter::cli {
namespace {

class Report : public Command {
  Description describe() override {
    return {
        "report",
        "Write one page with a dose over its patient, histograms, and gamma against a reference",
        {"clatter report plan.h5 --reference rtdose.dcm -o plan.html"},
        {{"file", &file_, "A result on a DICOM CT, or with structures", "FILE",
          Option::Need::required},
         {"-o,--output", &output_, "The page, which needs no other file", "FILE.html",
          Option::Need::required},
         {"--reference", &reference_, "An RTDOSE, or any other dose that `compare` takes", "FILE"},
         {"--tally", &tally_, "A mesh of dose; default: the first", "NAME"},
         {"--gamma", &gamma_, "The criteria; default: 3%,3mm", "3%,3mm"}}};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Making the report", 0);
    if (format_extension(output_) != ".html")
      throw InputError("the report is a web page; give -o FILE.html");
    const GammaOptions options = parse_gamma_options(gamma_, "", "", "");
    require_writable(output_);
    std::vector<std::filesystem::path> files{file_};
    if (!reference_.empty()) files.emplace_back(reference_);
    const std::vector<Result> sides = load_together(files);
    write_file(output_,
               dose_report(sides[0], tally_, sides.size() > 1 ? &sides[1] : nullptr, options));
    terminal.note(fmt::format("Wrote {}.", output_));
    return 0;
  }

  std::string file_, output_, reference_, tally_;
  std::string gamma_ = "3%,3mm";
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace clatter::cli
