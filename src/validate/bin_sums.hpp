// Our side of a check: weighted sums of a run's bins, as a case describes them.
#pragma once

#include <string>
#include <vector>

#include "deck/value.hpp"
#include "problem/problem.hpp"
#include "results/result.hpp"
#include "validate/case_file.hpp"

namespace clatter {

struct BinSum {
  struct Term {
    std::size_t bin;  // as in Sums
    double weight;    // turns what the bin adds up (see Quanta) into the check's unit
  };

  double x = 0;
  std::string label;
  std::vector<Term> terms;
};

struct BinSums {
  std::string unit;
  std::string axis;
  std::vector<BinSum> sums;
};

class BinSumReader {
 public:
  /// The keys that `read` looks at.
  static const std::vector<std::string> keys;

  BinSumReader(const Problem& problem, CaseFile file);

  [[nodiscard]] BinSums read(const Value& entry) const;

 private:
  std::vector<TallyResult> tallies_;  // each mean is the worth of a 1 in that bin's sum
  CaseFile file_;
};

}  // namespace clatter
