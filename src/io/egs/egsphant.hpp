// EGSnrc's .egsphant: a medium and a density for each voxel, as text.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "model/geometry/grid.hpp"

namespace clatter {

struct EgsPhantom {
  Grid grid;
  std::vector<std::string> media;
  std::vector<std::uint8_t> labels;  // x fastest; 1 is the first medium, and 0 is vacuum
  std::vector<float> densities;      // g/cm3; 0 stands for the medium's own
};

/// Plain or gzipped. Throws InputError.
EgsPhantom read_egsphant(const std::filesystem::path& path);

/// The built-in material for a medium of EGSnrc's own data sets, such as "H2O700ICRU"; empty for
/// a name of any other form.
std::string material_of_pegs_medium(const std::string& medium);

}  // namespace clatter
