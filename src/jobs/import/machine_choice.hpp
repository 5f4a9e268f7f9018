// Which machine a plan is recalculated on.
/// `asked` is a built-in name, a file, or a folder of files; the answer is one of the first two.
/// Throws InputError unless the plan was made for that machine's name and leaves.
#pragma once

#include <string>
#include "io/dicom/dataset.hpp"

namespace clatter {

std::string machine_for(const dicom::Dataset& plan, const std::string& asked);

}  // namespace clatter
