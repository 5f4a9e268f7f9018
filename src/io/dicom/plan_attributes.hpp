// Keeps the plan's reader closed: what it does not know, it refuses.
#pragma once
#include "io/dicom/dataset.hpp"

namespace clatter::dicom {

/// What a part of a plan has that is not modelled, in words with the attribute's name; none if all
/// is known. `part` heads its list in data/tables/plan_attributes.yaml.
std::optional<std::string> unmodelled_in(const Dataset& object, const char* part);

}  // namespace clatter::dicom
