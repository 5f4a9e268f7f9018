// RTSTRUCT files.
#pragma once
#include "io/dicom/dataset.hpp"
#include "model/geometry/contours.hpp"

namespace clatter::dicom {

struct OutlinedStructure {
  std::string name;               // no other has it
  std::string kind;               // such as EXTERNAL or SUPPORT
  std::vector<Slab> slabs;        // none for points and lines, which enclose nothing
  bool overridden = false;        // the planning system does not take its material from the CT
  std::optional<double> density;  // that it takes, relative to water's, if the file says
  int number = 0;
  std::optional<Vector> point;  // if it is just that
};

/// Throws InputError for a set that is not this CT's, and for contours that enclose no clear
/// volume.
std::vector<OutlinedStructure> read_structure_set(const Dataset& set, const Identity& ct,
                                                  const Axis& slices);

/// The UIDs of the series that it was drawn on, if it says.
std::vector<std::string> series_under(const Dataset& set);

}  // namespace clatter::dicom
