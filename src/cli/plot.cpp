#include "jobs/draw/figure_of.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter::cli {
namespace {

class Plot : public Command {
  Description describe() override {
    return {"plot",
            "Draw a result, a benchmark, a validation or a deck's geometry; curves overlay",
            {"clatter plot result.h5 --tally dose --at z=5 -o dose.png",
             "clatter plot result.h5 measured.csv --normalize max -o depth.svg",
             "clatter plot deck.yaml -o geometry.png"},
            {{"files", &files_, "Files that clatter wrote, decks, .3ddose, images or curves in CSV",
              "FILE", Option::Need::required},
             {"-o,--output", &output_, "The picture", "FILE.png|FILE.svg", Option::Need::required},
             {"--tally", &view_.tally, "The tally to draw; default: the first", "NAME"},
             {"--case", &view_.case_name, "The case of a validation to draw; default: an overview",
              "NAME"},
             {"--at", &at_, "Where slices and profiles go through, such as x=0,z=5mm", "POINT"},
             {"--log", &logarithmic_, "Draw a tally's values on a logarithmic scale", ""},
             {"--normalize", &normalization_, "max: each curve as a share of its reference dose",
              "max"},
             select_option(&view_.selections),
             set_option(&overrides_)}};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Drawing", 0);
    view_.at = parse_partial_point(at_);
    view_.spacing = logarithmic_ ? Spacing::logarithmic : Spacing::linear;
    const auto normalization = from_name<Normalization>(normalization_);
    if (!normalization) {
      throw InputError(
          fmt::format("--normalize takes max or none, not {}", in_quotes(normalization_)));
    }
    view_.normalization = *normalization;
    require_drawable(output_);
    draw(figure_of({files_.begin(), files_.end()}, view_, overrides_), output_);
    return 0;
  }

  std::vector<std::string> files_, overrides_;
  std::string output_, at_;
  std::string normalization_ = "none";
  bool logarithmic_ = false;
  View view_;
};

}  // namespace

std::unique_ptr<Command> plot_command() { return std::make_unique<Plot>(); }

}  // namespace clatter::cli
