// What the types of tally have in common.
#pragma once

#include "model/array.hpp"
#include "model/plan_builder.hpp"
#include "support/keys/value.hpp"

namespace clatter {

struct Problem;

/// What a score is for each unit of.
enum class Measure { nothing, mass, volume };

/// How a tally is scored.
struct Scoring {
  Score score;
  Estimator estimator;
  Measure measure;
};

struct PlaceSizes {
  Values sizes{1.0};              // of each place, in that measure; or one for all
  LargeVector<std::uint8_t> gas;  // as in Array
};

}  // namespace clatter
