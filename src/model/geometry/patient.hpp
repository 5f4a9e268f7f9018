// Who was scanned, and how they lie on the couch.
#pragma once

#include <array>
#include <optional>
#include <string>

namespace clatter {

/// Head or feet first; supine, prone, or on the left or right side.
enum class PatientPosition { hfs, hfp, hfdl, hfdr, ffs, ffp, ffdl, ffdr };
constexpr auto names(PatientPosition /*tag*/) {
  return std::array{"HFS", "HFP", "HFDL", "HFDR", "FFS", "FFP", "FFDL", "FFDR"};
}

/// What a DICOM object says of its patient and its scan; each is empty where it says nothing. Files
/// keep only the two hashes.
struct Identity {
  std::string frame;    // a hash of the frame of reference's UID
  std::string patient;  // a hash of that UID with the patient's ID, so that no ID can be guessed
  std::string id, name;
  std::optional<PatientPosition> position;
};

}  // namespace clatter
