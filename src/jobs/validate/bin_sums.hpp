// Our side of a check: weighted sums of a run's bins, as a case describes them.
#pragma once

#include <string>
#include <vector>

#include "jobs/validate/case_file.hpp"
#include "model/problem.hpp"
#include "result/normalise.hpp"
#include "result/result.hpp"
#include "support/keys/value.hpp"

namespace clatter {

struct BinSum {
  struct Term {
    std::size_t bin;  // among the run's sums
    double weight;    // turns a quantum into the check's unit
  };

  double x = 0;
  std::string label;
  std::vector<Term> terms;
};

struct SumSeries {
  std::string unit;
  std::string axis;
  std::vector<BinSum> sums;
};

class BinSumReader {
 public:
  /// The keys that `read` looks at.
  static const std::vector<std::string> keys;

  /// The normalisers must outlive this.
  BinSumReader(const Normalisers& normalisers, CaseFile file)
      : normalisers_(normalisers), file_(std::move(file)) {}

  [[nodiscard]] SumSeries read(const Value& entry) const;

 private:
  const Normalisers& normalisers_;
  CaseFile file_;
};

}  // namespace clatter
