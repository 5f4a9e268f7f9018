// What a material is made of.
#pragma once

#include <string>
#include <vector>

namespace clatter {

struct Constituent {
  int atomic_number = 0;
  double mass_fraction = 0;
  bool operator==(const Constituent&) const = default;
};

/// All that the physics tables depend on. Voxels of another density only scale the tables.
struct Material {
  std::string name;
  std::vector<Constituent> constituents;  // by rising atomic number, summing to 1; none in vacuum
  double density = 0;                     // g/cm3; fixes the density effect
  double mean_excitation = 0;             // MeV
  bool operator==(const Material&) const = default;
};

}  // namespace clatter
