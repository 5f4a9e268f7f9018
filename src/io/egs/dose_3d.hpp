// DOSXYZnrc's .3ddose: a grid, its doses, and their relative uncertainties, as text.
#pragma once

#include <filesystem>
#include <ostream>

#include "result/result.hpp"

namespace clatter {

/// Plain or gzipped. Throws InputError.
Array read_3ddose(const std::filesystem::path& path);

/// For a tally whose axes are z, y and x.
void write_3ddose(std::ostream& out, const Array& tally);

}  // namespace clatter
