// The one value that stands for a tally's peak: in summaries, under `stop`, for gamma and in plots.
//
// The highest bin will not do. Noise raises it, and in a CT it is usually a voxel of air that one
// electron hit. So gas is left out, and bins are averaged in the box that is most surely the
// highest: a single bin where that stands out beyond its error, and more where the top is flat or
// noisy. Without error bars that is the highest bin.
#pragma once

#include "result/array.hpp"

namespace clatter {

struct ReferenceDose {
  double value = 0;  // 0 for an empty tally
  double error = 0;
  std::size_t bin = 0;   // in the middle of the box
  std::size_t bins = 0;  // that were averaged
  bool of_gas = false;   // since nothing else scored
};

ReferenceDose reference_dose(const Array& tally);

/// The root mean square of the relative errors in the bins above half the reference dose, gas
/// aside. NaN for a tally that is empty or has no error bars.
double relative_error_near_peak(const Array& tally);
double relative_error_near_peak(const Array& tally, const ReferenceDose& reference);

}  // namespace clatter
