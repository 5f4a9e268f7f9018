// What a tally adds up, and when.
#pragma once

#include <array>

#include "support/names.hpp"

namespace clatter {

enum class Score { energy, dose, kerma, fluence, count };
constexpr auto names(Score /*tag*/) {
  return std::array{"energy", "dose", "kerma", "fluence", "count"};
}

constexpr const char* units_of(Score score) {
  constexpr std::array units{"MeV", "Gy", "Gy", "1/cm2", "1"};
  static_assert(units.size() == names(Score{}).size());
  return units[static_cast<std::size_t>(score)];
}

/// At a deposit, along a photon's track, at points of its track, where a particle crosses a plane,
/// or at a point of each of an electron's stretches.
enum class Estimator { deposit, track, points, crossing, stretch };

/// That of a score within a volume.
constexpr Estimator volume_estimator(Score score) {
  return score == Score::kerma || score == Score::fluence ? Estimator::track : Estimator::deposit;
}

}  // namespace clatter
