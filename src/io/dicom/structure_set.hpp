// RTSTRUCT files.
#pragma once

#include "io/dicom/dataset.hpp"
#include "model/geometry/structures.hpp"

namespace clatter::dicom {

struct OutlinedStructure {
  std::string name;   // no other has it
  std::string kind;   // such as EXTERNAL or SUPPORT
  std::string frame;  // as frame_key gives it
  std::vector<Contour> contours;
  std::optional<double> density;  // that overrides the CT's, relative to water's
};

/// Points and open lines enclose nothing and are left out. Throws InputError for a contour that
/// does not lie across z.
std::vector<OutlinedStructure> read_structure_set(const Dataset& set);

}  // namespace clatter::dicom
