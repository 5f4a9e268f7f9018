// The limits of a second check. data/tables/criteria.yaml has the usual ones, with their sources.
#pragma once

#include <algorithm>
#include <filesystem>
#include "result/analysis/gamma.hpp"

namespace clatter {

struct Criteria {
  double target_limit = 0;
  std::vector<std::string> targets;  // none: by the structures' types
  double point_limit = 0, low_point_limit = 0, beam_limit = 0;
  GammaCriteria gamma;
  double pass_rate = 0;

  /// Noise widens what gamma finds near a point, and so raises the pass rate.
  [[nodiscard]] double wanted_noise() const {
    return std::min({target_limit, point_limit, gamma.dose}) / 6;
  }
  [[nodiscard]] double most_noise() const { return 2 * wanted_noise(); }
};

/// An empty path gives the usual ones. Throws InputError.
Criteria read_criteria(const std::filesystem::path& path);

}  // namespace clatter
