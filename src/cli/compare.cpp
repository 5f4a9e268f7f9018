#include <fmt/core.h>

#include "cli/commands.hpp"
#include "formats/tally_input.hpp"
#include "results/comparison.hpp"
#include "results/result_file.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace clatter::cli {
namespace {

Compared load_compared(const std::string& path) {
  if (tally_file_kind(path) == TallyFileKind::result) return {read_result(path)};
  LoadedTally loaded = load_tally(path);
  Compared data;
  data.result.tallies.push_back(std::move(loaded.tally));
  if (!loaded.curve) return data;
  Lattice& points = data.points.emplace();
  for (std::size_t i = 0; i < 3; ++i) {
    if (const std::optional<double> at = loaded.curve->crossing[i]) points[i].push_back(*at);
  }
  points[loaded.curve->axis] = std::move(loaded.curve->positions);
  return data;
}

/// "10%" or "0.1". A bare 10 is refused, as a bare 1 could be either.
double share_option(const char* option, std::string_view text) {
  const double share = parse_option(option, text, Dimension::fraction);
  if (share >= 0 && (share < 1 || (share == 1 && text.ends_with('%')))) return share;
  throw InputError(fmt::format("{}: give a percentage from 0% to 100%, with its % sign", option));
}

GammaCriteria gamma_criteria(const std::string& text) {
  const std::vector<std::string_view> parts = split_words(text, ",/");
  if (parts.size() == 2 && trimmed(parts[0]).ends_with('%') && !parse_number(trimmed(parts[1]))) {
    const GammaCriteria criteria{share_option("--gamma", trimmed(parts[0])),
                                 parse_option("--gamma", trimmed(parts[1]), Dimension::length)};
    if (criteria.dose > 0 && criteria.distance > 0) return criteria;
  }
  throw InputError(
      "--gamma: give a dose and a distance above zero, with their units, as in 2%,2mm");
}

class Compare : public Command {
  Description describe() override {
    return {
        "compare",
        "Tell whether two results are identical, consistent or different",
        {"clatter compare new.h5 old.h5", "clatter compare ours.h5 theirs.3ddose --gamma 2%,2mm",
         "clatter compare ours.h5 measured.csv --tally depth --gamma 1%,1mm --normalize max"},
        {{"a", &a_, "A result", "FILE", Option::Need::required},
         {"b", &b_, "The reference: a result, a .3ddose or a curve in CSV", "FILE",
          Option::Need::required},
         {"--tally", &tally_, "Compare only this tally", "NAME"},
         {"--gamma", &gamma_, "Judge by the gamma index, global to B's maximum", "2%,2mm"},
         {"--threshold", &threshold_,
          "Gamma counts points above this share of B's maximum; default: 10%", "SHARE"},
         {"--pass", &pass_, "The lowest gamma pass rate that is no miss; default: 95%", "SHARE"},
         {"--normalize", &normalize_, "For gamma, scale A to B's maximum", "max"}}};
  }

  [[nodiscard]] std::optional<GammaOptions> gamma_options() const {
    if (gamma_.empty()) {
      if ((threshold_ + pass_ + normalize_).empty()) return std::nullopt;
      throw InputError("--threshold, --pass and --normalize belong to gamma; add --gamma 2%,2mm");
    }
    if (!normalize_.empty() && normalize_ != "max") throw InputError("--normalize takes only: max");
    GammaOptions options{.criteria = gamma_criteria(gamma_), .normalize = !normalize_.empty()};
    if (!threshold_.empty()) options.criteria.threshold = share_option("--threshold", threshold_);
    if (!pass_.empty()) options.pass_rate = share_option("--pass", pass_);
    return options;
  }

  int run() override {
    const std::optional<GammaOptions> gamma = gamma_options();
    Compared a = load_compared(a_);
    Compared b = load_compared(b_);
    // Two runs of which only one has a scale are compared per source particle.
    if (!a.is_run() || !b.is_run() || (a.result.run.scale && b.result.run.scale)) {
      apply_scale(a.result);
      apply_scale(b.result);
    }
    const Comparison comparison =
        gamma ? compare_by_gamma(a, b, tally_, *gamma) : compare_by_statistics(a, b, tally_);
    fmt::print("A: {}\nB: {}\n\n{}", a_, b_, comparison.report);
    return comparison.missed ? 1 : 0;
  }

  std::string a_;
  std::string b_;
  std::string tally_;
  std::string gamma_;
  std::string threshold_;
  std::string pass_;
  std::string normalize_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<Compare>(); }

}  // namespace clatter::cli
