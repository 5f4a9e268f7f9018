// Materials from a built-in name, a chemical formula or a list of elements.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "physics/material.hpp"

namespace clatter {

/// An element (by name or symbol), a NIST compound, an alias such as "bone", or "vacuum". The
/// result carries the full name, and the published density and mean excitation energy.
std::optional<Material> builtin_material(std::string_view name);

struct MaterialNames {
  std::string name;
  std::vector<std::string> aliases;
};

/// Vacuum, the elements, then the compounds.
const std::vector<MaterialNames>& builtin_materials();

/// All names and aliases in one list, for suggestions.
std::vector<std::string> builtin_material_names();

/// Built-in names that have equal keys are the same name. A key ignores letter case, blanks,
/// punctuation and the American spelling of aluminium.
std::string material_key(std::string_view name);

/// From an element's symbol or name, in any letter case.
std::optional<int> atomic_number_of(std::string_view symbol_or_name);

/// Reads "H2O", "Ca5(PO4)3OH", "K4[Fe(CN)6]", "Lu1.8Y0.2SiO5" or "CaSO4*2H2O". Throws InputError.
std::vector<Constituent> formula_constituents(std::string_view formula);

/// Sorts by atomic number, merges repeats, drops zeros and scales the fractions to sum to 1.
/// Throws InputError for a negative fraction or when nothing is left.
std::vector<Constituent> normalized_constituents(std::vector<Constituent> constituents);

/// In MeV. A built-in material's published value when the composition and the phase (gas or not,
/// judged by the density) are its own, so that H2O is water; else by Bragg additivity.
double mean_excitation_energy(const std::vector<Constituent>& constituents, double density);

double atoms_per_gram(const Constituent& constituent);
double electrons_per_gram(const Material& material);

}  // namespace clatter
