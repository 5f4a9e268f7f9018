// How a patient lies on the couch.
#pragma once

#include <array>

namespace clatter {

/// Head or feet first; supine, prone, or on the left or right side.
enum class PatientPosition { hfs, hfp, hfdl, hfdr, ffs, ffp, ffdl, ffdr };
constexpr auto names(PatientPosition /*tag*/) {
  return std::array{"HFS", "HFP", "HFDL", "HFDR", "FFS", "FFP", "FFDL", "FFDR"};
}

}  // namespace clatter
