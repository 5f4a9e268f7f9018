// Which tally of A is compared with which of B.
#pragma once

#include <string>
#include <vector>

#include "results/comparison.hpp"

namespace clatter {

struct TallyPair {
  const TallyResult& a;
  const TallyResult& b;
  std::string name;
};

/// As compare_by_statistics describes. Adds a line to `remarks` for each tally that is left out.
std::vector<TallyPair> pair_tallies(const Compared& a, const Compared& b, const std::string& name,
                                    std::string& remarks);

/// Throws InputError where two runs score different things. Outside data, whose units are not
/// certain, get a remark.
void check_units(const Compared& a, const Compared& b, const TallyPair& pair, std::string& remarks);

/// To within the rounding of a text file.
bool same_bins(const TallyResult& a, const TallyResult& b,
               const std::optional<Lattice>& points_of_b);

bool is_plain_mesh(const TallyResult& tally);

}  // namespace clatter
