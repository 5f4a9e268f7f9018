// Which of a problem's features its programs are compiled for.
#pragma once

#include "device/program_source.hpp"
#include "physics/device_records.hpp"

namespace clatter {

/// A general program is compiled only for the features that add fields to a particle.
void define_features(ProgramSource& source, const shared::Features& features, bool specialised);

}  // namespace clatter
