#include "jobs/validate/coefficient_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/deck/material_library.hpp"
#include "jobs/validate/reference_values.hpp"
#include "physics/electrons/bremsstrahlung.hpp"
#include "physics/electrons/collision_loss.hpp"
#include "physics/electrons/slowing_down.hpp"
#include "physics/photons/attenuation.hpp"

namespace clatter {
namespace {

struct Coefficient {
  const char* name;
  const char* unit;
  double (*value)(const Material& material, double energy);
};

constexpr Coefficient coefficients[] = {
    {"attenuation", "cm2/g",
     [](const Material& material, double energy) {
       return mass_attenuation(material, energy).total();
     }},
    {"energy_absorption", "cm2/g",
     [](const Material& material, double energy) {
       return mass_energy_absorption(material, {&energy, 1})[0];
     }},
    {"collision_stopping_power", "MeV cm2/g",
     [](const Material& material, double energy) {
       return CollisionLoss(material).stopping_power(ParticleKind::electron, energy);
     }},
    {"radiative_stopping_power", "MeV cm2/g",
     [](const Material& material, double energy) {
       return bremsstrahlung_spectrum(material, ParticleKind::electron, energy).stopping_power();
     }},
    {"range", "g/cm2", [](const Material& material, double energy) {
       return SlowingDown(material, ParticleKind::electron).range(energy);
     }}};

/// Where photon libraries differ most: under 10 keV, and within 15 % of an edge.
bool is_near_edge(const std::vector<double>& edges, double energy) {
  return energy < 0.01 || std::ranges::any_of(edges, [&](double edge) {
           return std::abs(energy / edge - 1) < 0.15;
         });
}

/// A name, or one name with its definition as in a deck's `materials`.
Material read_checked_material(const Value& value) {
  if (value.is_map() && value.entries().size() != 1) {
    value.fail(
        "give a built-in name, or one definition such as {ice: {formula: H2O, density: 0.92}}");
  }
  MaterialLibrary library(value.is_map() ? std::optional(value) : std::nullopt);
  const std::optional<Substance> substance =
      value.is_map() ? library.find(value.entries()[0].key()) : library.read(value);
  if (!substance || substance->density == 0) value.fail("vacuum has no coefficients");
  return library.materials()[substance->material];
}

Check check_coefficient(const Value& entry, const Coefficient& coefficient, const Value& root,
                        const Material& material, const CaseFile& file) {
  entry.allow({"table", "from", "tolerance", "edge_tolerance"});
  const Value table_name = entry.at("table", "values.csv");
  const Table table = file.table(table_name);
  std::size_t column = 0;
  while (column < table.columns() && !table.heading(column).starts_with(entry.key())) ++column;
  if (column == table.columns()) table_name.fail("it has no column headed " + entry.key());
  const double from =
      std::max(entry.get("from", "1 keV").positive(Dimension::energy), lowest_energy);
  const double tolerance = read_tolerance(entry, root);
  const std::optional<Value> edge_tolerance = entry.find("edge_tolerance");
  const std::vector<double> edges = absorption_edges(material);

  Check check{entry.key(), coefficient.unit, "energy (MeV)"};
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double energy = table.number(row, 0);
    const double listed = table.number(row, column);
    if (energy < from || energy > highest_energy) continue;
    if (listed <= 0) table_name.fail(fmt::format("its value at {} MeV is not positive", energy));
    CheckedValue value{.x = energy,
                       .label = energy_text(energy),
                       .ours = coefficient.value(material, energy),
                       .reference = listed,
                       .basis = listed,
                       .tolerance = tolerance};
    if (edge_tolerance && is_near_edge(edges, energy)) {
      value.tolerance = edge_tolerance->positive(Dimension::fraction);
    }
    value.verdict = judge(value);
    check.values.push_back(value);
  }
  if (check.values.empty()) table_name.fail("none of its energies, read as MeV, is in range");
  return check;
}

}  // namespace

std::vector<Check> check_coefficients(const Value& root, const CaseFile& file) {
  const Material material = read_checked_material(root.at("material", "water"));
  const Value reference = root.at("reference", "{attenuation: {table: values.csv}}");
  std::vector<std::string> known;
  for (const Coefficient& coefficient : coefficients) known.emplace_back(coefficient.name);
  reference.allow(known);
  std::vector<Check> checks;
  for (const Coefficient& coefficient : coefficients) {
    if (const std::optional<Value> entry = reference.find(coefficient.name)) {
      checks.push_back(check_coefficient(*entry, coefficient, root, material, file));
    }
  }
  return checks;
}

}  // namespace clatter
