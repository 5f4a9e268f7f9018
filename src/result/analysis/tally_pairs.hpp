// Which tally of A is compared with which of B.
#pragma once

#include "result/analysis/comparison.hpp"

namespace clatter {

/// Scaled as compare_by_statistics describes.
struct TallyPair {
  Array a;
  Array b;
  std::string name;
};

TallyPair make_pair(const Result& a, const Array& of_a, const Result& b, const Array& of_b,
                    std::string name);

/// Adds a line to `remarks` for each tally that is left out, and for each doubt.
std::vector<TallyPair> pair_tallies(const Result& a, const Result& b, const std::string& name,
                                    std::string& remarks);

/// Throws InputError where two runs score different things. Outside data, whose units are not
/// certain, get a remark.
void check_units(const Result& a, const Result& b, const TallyPair& pair, std::string& remarks);

/// To within the rounding of a text file. A curve's points have to lie on the other's centres.
bool same_bins(const Array& a, const Array& b);

}  // namespace clatter
