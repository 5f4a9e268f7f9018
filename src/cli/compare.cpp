#include <fmt/format.h>

#include "cli/commands.hpp"
#include "io/export.hpp"
#include "io/hdf5/result_file.hpp"
#include "io/tally_input.hpp"
#include "physics/table_buffer.hpp"
#include "result/analysis/comparison.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace clatter::cli {
namespace {

class Compare : public Command {
  Description describe() override {
    return {
        "compare",
        "Tell whether two results are identical, consistent or different",
        {"clatter compare new.h5 old.h5", "clatter compare ours.h5 theirs.3ddose --gamma 2%,2mm",
         "clatter compare ours.h5 measured.csv --tally depth --gamma 1%,1mm --normalize max"},
        {{"a", &a_, "A result", "FILE", Option::Need::required},
         {"b", &b_, "The reference: a result, an RTDOSE, a .3ddose, an image or a curve in CSV",
          "FILE", Option::Need::required},
         {"--tally", &tally_, "Compare only this tally", "NAME"},
         {"--gamma", &gamma_, "Judge by the gamma index, global to B's reference dose", "2%,2mm"},
         {"--threshold", &threshold_,
          "Gamma counts points above this share of that dose; default: 10%", "SHARE"},
         {"--pass", &pass_, "The lowest gamma pass rate that is no miss; default: 95%", "SHARE"},
         {"--normalize", &normalize_, "For gamma, scale A's reference dose to B's", "max"},
         {"--local", &local_, "Gamma's dose criterion is a share of each point's own dose", ""},
         {"--mask", &mask_, "Gamma counts only the points in this structure", "NAME"},
         {"--map", &map_, "Write gamma at each of B's points, up to 2, as `export` would", "FILE"},
         select_option(&selections_)}};
  }

  [[nodiscard]] std::optional<GammaOptions> gamma_options() const {
    if (gamma_.empty()) {
      if ((threshold_ + pass_ + normalize_ + mask_ + map_).empty() && !local_) return std::nullopt;
      throw InputError(
          "--threshold, --pass, --normalize, --local, --mask and --map belong to gamma; add "
          "--gamma 2%,2mm");
    }
    GammaOptions options = parse_gamma_options(gamma_, threshold_, pass_, normalize_);
    options.criteria.local = local_;
    options.mask = mask_;
    options.with_map = !map_.empty();
    return options;
  }

  int run(Terminal& terminal) override {
    terminal.begin("Comparing", 0);
    const std::optional<GammaOptions> gamma = gamma_options();
    std::vector<Result> sides = load_together({a_, b_});
    if (gamma || !stay_sparse(sides[0], sides[1], selections_)) select_in_all(sides, selections_);
    const auto print = [&](const std::string& report) {
      terminal.print(fmt::format("A: {}\nB: {}\n\n{}", a_, b_, report));
    };
    if (gamma) {
      const GammaComparison comparison = compare_by_gamma(sides[0], sides[1], tally_, *gamma);
      print(comparison.report + comparison.verdict);
      if (gamma->with_map) {
        if (comparison.rows.size() > 1)
          throw InputError("--map takes one tally; name it with --tally");
        std::vector<InputFile> keep{{a_}, {b_}};
        for (const Result& side : sides) append(keep, side.inputs);
        export_tally(comparison.rows[0].map, map_, keep);
      }
      return comparison.missed ? 1 : 0;
    }
    const StatisticalComparison comparison = compare_by_statistics(sides[0], sides[1], tally_);
    print(comparison.report);
    return comparison.agreement == Agreement::different ? 1 : 0;
  }

  std::string a_;
  std::string b_;
  std::string tally_;
  std::string gamma_;
  std::string threshold_;
  std::string pass_;
  std::string normalize_;
  std::string mask_;
  std::string map_;
  bool local_ = false;
  std::vector<std::string> selections_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<Compare>(); }

}  // namespace clatter::cli
