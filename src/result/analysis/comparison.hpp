// Compares a result A with a reference B, and words the verdict.
#pragma once

#include <string>

#include "result/analysis/consistency.hpp"
#include "result/analysis/gamma.hpp"
#include "result/result.hpp"

namespace clatter {

// The types of another program's array.
inline constexpr const char* curve_type = "curve";
inline constexpr const char* image_type = "image";
inline constexpr const char* dose_3d_type = "3ddose";

inline constexpr const char* rtdose_type = "RTDOSE";

/// Another program's data stand as a result with one tally and no histories.
inline bool is_run(const Result& result) { return result.run.histories > 0; }

/// In the order in which they decide the whole comparison.
enum class Agreement { identical, too_noisy, consistent, different };
constexpr auto names(Agreement /*tag*/) {
  return std::array{"identical", "too noisy", "consistent", "different"};
}

struct StatisticalComparison {
  struct Row {
    std::string name;
    Agreement agreement = Agreement::identical;
    Consistency found;
  };
  Agreement agreement = Agreement::identical;
  std::vector<Row> rows;
  std::string report;
};

struct GammaOptions {
  GammaCriteria criteria;
  double pass_rate = 0.95;
  bool normalize = false;  // scale A so that its reference dose is B's
  std::string mask;        // only points in this structure of A or B count
  bool with_map = false;
};

/// From the texts of --gamma, --threshold, --pass and --normalize; the last three may be empty.
/// Throws InputError.
GammaOptions parse_gamma_options(std::string_view criteria, std::string_view threshold,
                                 std::string_view pass, std::string_view normalize);

struct GammaComparison {
  struct Row {
    std::string name;
    GammaCounts counts;
    double pass_rate = 0;
    Array map;  // on B's bins, if it was asked for: 0 where a point does not count
  };
  bool missed = false;
  std::vector<Row> rows;
  std::string report;  // the figures
  std::string verdict;
};

/// Whether two results' sparse tallies are compared by statistics as they are, column by column.
inline bool stay_sparse(const Result& a, const Result& b,
                        const std::vector<std::string>& selections) {
  return a.matrix && b.matrix && selections.empty();
}

/// An empty `tally` means the totals and every tally that two runs share, or the one that best
/// suits outside data. Values are absolute under `scale`, except between two runs of which only one
/// has a scale. Both functions throw InputError where the two cannot be compared.
StatisticalComparison compare_by_statistics(const Result& a, const Result& b,
                                            const std::string& tally);
GammaComparison compare_by_gamma(const Result& a, const Result& b, const std::string& tally,
                                 const GammaOptions& options);

}  // namespace clatter
