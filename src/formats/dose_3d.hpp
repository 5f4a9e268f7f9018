// DOSXYZnrc's .3ddose: a grid, its doses, and their relative uncertainties, as text.
#pragma once

#include <filesystem>
#include <ostream>

#include "results/result.hpp"

namespace clatter {

/// Plain or gzipped. Throws InputError.
TallyResult read_3ddose(const std::filesystem::path& path);

/// For a mesh without energy bins.
void write_3ddose(std::ostream& out, const TallyResult& tally);

}  // namespace clatter
