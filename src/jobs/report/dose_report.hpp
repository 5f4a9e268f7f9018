// `clatter report`: one page on a patient's dose.
#pragma once

#include "result/analysis/comparison.hpp"

namespace clatter {

/// `reference` may be null. Throws InputError for a result that keeps no patient.
std::string dose_report(const Result& result, const std::string& tally, const Result* reference,
                        GammaOptions options);

}  // namespace clatter
