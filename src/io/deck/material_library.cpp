#include "io/deck/material_library.hpp"

#include <fmt/format.h>

#include <cmath>

#include "model/figures.hpp"
#include "model/limits.hpp"
#include "physics/materials.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// Published tables are rounded, so their fractions rarely sum to 1 exactly.
void require_whole(const Value& map, double sum) {
  if (std::abs(sum - 1) <= 0.0101) return;
  map.fail(fmt::format("the fractions sum to {:.6g}, not 1; {}", sum,
                       std::abs(sum - 100) < 2 ? "write per cent with its sign, as in H: 11.2%"
                                               : "look for a missing or mistyped element"));
}

std::vector<Constituent> read_mass_fractions(const Value& map) {
  std::vector<Constituent> constituents;
  double sum = 0;
  for (const Value& entry : map.entries()) {
    const std::optional<int> atomic_number = atomic_number_of(entry.key());
    if (!atomic_number) entry.fail("not an element; write a symbol from H to Fm, or its name");
    constituents.push_back({*atomic_number, entry.not_negative(Dimension::fraction)});
    sum += constituents.back().mass_fraction;
  }
  require_whole(map, sum);
  return normalized_constituents(constituents);
}

double read_mean_excitation(const Value& value) {
  const double energy = value.quantity(Dimension::energy);
  if (energy < 10e-6 || energy > 2e-3) {
    value.fail("mean excitation energies lie from 10 eV to 2 keV; check the unit");
  }
  return energy;
}

}  // namespace

double read_density(const Value& value) {
  if (value.quantity(Dimension::density) == 0)
    value.fail("for no density, use the material vacuum");
  const double density = value.positive(Dimension::density);
  if (density > max_density) {
    value.fail(fmt::format("past the limit of {:g} g/cm3; check the unit", max_density));
  }
  if (density > 25) {
    value.warn(
        fmt::format("{0:g} g/cm3 is denser than any element; did you mean {0:g} kg/m3?", density));
  }
  return density;
}

MaterialLibrary::MaterialLibrary(const std::optional<Value>& section) {
  if (!section) return;
  for (const Value& entry : section->entries()) {
    const std::string name = checked_name(entry.key(), entry);
    Definition* const added = &definitions_.emplace(name, Definition{entry}).first->second;
    by_key_.emplace(material_key(name), added);
    by_lowercase_.emplace(lowercase(name), added);
  }
  for (auto& [name, definition] : definitions_) defined(definition);
}

std::optional<Substance> MaterialLibrary::find(const std::string& name) {
  Definition* const own = definition_of(name);
  return own ? defined(*own) : built_in(name);
}

Substance MaterialLibrary::read(const Value& name) {
  const std::optional<Substance> found = name.blame([&] { return find(name.text()); });
  if (!found) {
    name.fail(fmt::format("unknown material {}; {}", in_quotes(name.text()), advice(name.text())));
  }
  if (material_key(found->name) == material_key(name.text())) name.rewrite(found->name);
  return *found;
}

Material MaterialLibrary::read_material(const Value& name) {
  const Substance substance = read(name);
  Material material = materials_[substance.material];
  material.density = substance.density;
  return material;
}

Material MaterialLibrary::read_mixture(const Value& parts, const Definition& user) {
  Material mixed{user.value.key()};
  double sum = 0;
  double volume = 0;
  double electrons = 0;
  double log_excitation = 0;
  for (const Value& entry : parts.entries()) {
    const std::optional<Substance> part = entry.blame([&] {
      return definition_of(entry.key()) == &user ? built_in(entry.key()) : find(entry.key());
    });
    if (!part || part->density == 0)
      entry.fail(fmt::format("no material with a mass has this name; {}", advice(entry.key())));
    const Material& own = materials_[part->material];
    const double share = entry.not_negative(Dimension::fraction);
    for (const auto& [z, fraction] : own.constituents)
      mixed.constituents.push_back({z, share * fraction});
    sum += share;
    volume += share / part->density;
    electrons += share * electrons_per_gram(own);
    log_excitation += share * electrons_per_gram(own) * std::log(own.mean_excitation);
  }
  require_whole(parts, sum);
  return {mixed.name, normalized_constituents(mixed.constituents), sum / volume,
          std::exp(log_excitation / electrons)};
}

std::uint32_t MaterialLibrary::add(const Material& material) {
  std::vector<double> identity{material.density, material.mean_excitation};
  for (const Constituent& part : material.constituents) {
    identity.insert(identity.end(), {static_cast<double>(part.atomic_number), part.mass_fraction});
  }
  const auto [place, added] = indices_.try_emplace(identity, materials_.size());
  if (added) materials_.push_back(material);
  return place->second;
}

std::string MaterialLibrary::advice(const std::string& name) const {
  std::vector<std::string> known = builtin_material_names();
  for (const auto& [own, definition] : definitions_) known.push_back(own);
  return closest_word(name, known)
             ? suggestion(name, known)
             : "define it under `materials`, or find a built-in one with `clatter materials WORD`";
}

MaterialLibrary::Definition* MaterialLibrary::definition_of(const std::string& name) {
  if (const auto exact = definitions_.find(name); exact != definitions_.end())
    return &exact->second;
  // Punctuation may be all that tells the user's names apart, so only built-in names ignore it.
  const auto [first, last] = builtin_material(name) ? by_key_.equal_range(material_key(name))
                                                    : by_lowercase_.equal_range(lowercase(name));
  if (first == last) return nullptr;
  if (std::next(first) != last) {
    throw InputError(fmt::format("{} may mean {} or {}; spell it as one of them", in_quotes(name),
                                 in_quotes(first->second->value.key()),
                                 in_quotes(std::next(first)->second->value.key())));
  }
  return first->second;
}

Substance MaterialLibrary::defined(Definition& definition) {
  if (definition.substance) return *definition.substance;
  const Value& entry = definition.value;
  entry.allow({"formula", "mass_fractions", "mixture", "base", "density", "mean_excitation"});
  const Value recipe = entry.one_of({"formula", "mass_fractions", "mixture", "base"});
  const std::optional<Value> excitation = entry.find("mean_excitation");

  Material material{entry.key()};
  if (recipe.key() == "base" || recipe.key() == "mixture") {
    if (definition.being_read || ++depth_ > 100) {
      recipe.fail("the bases form a circle or a very long chain; give one of them a composition");
    }
    definition.being_read = true;
  }
  if (recipe.key() == "mixture") {
    material = read_mixture(recipe, definition);
    --depth_;
    if (const auto density = entry.find("density")) material.density = read_density(*density);
    if (!excitation)
      return *(definition.substance = {entry.key(), add(material), material.density});
  } else if (recipe.key() == "base") {
    Substance scaled = read_base(recipe, definition);
    --depth_;
    if (scaled.density == 0) {
      entry.forbid({"density", "mean_excitation"}, "vacuum has none; choose another base");
    }
    scaled.name = entry.key();
    if (const auto density = entry.find("density")) scaled.density = read_density(*density);
    if (!excitation) return *(definition.substance = scaled);
    material.constituents = materials_[scaled.material].constituents;
    material.density = scaled.density;
  } else {
    material.constituents = recipe.blame([&] {
      return recipe.key() == "formula" ? formula_constituents(recipe.text())
                                       : read_mass_fractions(recipe);
    });
    material.density = read_density(entry.at("density", "1.19"));
  }
  material.mean_excitation = excitation
                                 ? read_mean_excitation(*excitation)
                                 : mean_excitation_energy(material.constituents, material.density);
  return *(definition.substance = {entry.key(), add(material), material.density});
}

/// `water: {base: water}` builds on the built-in material that it overrides.
Substance MaterialLibrary::read_base(const Value& base, const Definition& user) {
  if (base.blame([&] { return definition_of(base.text()); }) == &user) {
    if (const std::optional<Substance> original = built_in(base.text())) return *original;
  }
  return read(base);
}

std::optional<Substance> MaterialLibrary::built_in(const std::string& name) {
  const std::optional<Material> material = builtin_material(name);
  if (!material) return std::nullopt;
  const auto [place, added] = built_in_.try_emplace(
      material->name, Substance{material->name, add(*material), material->density});
  if (added) {  // its region goes by the alias that the deck uses first
    for (const std::string& alias : builtin_material_names()) {
      if (material_key(alias) == material_key(name)) place->second.name = alias;
    }
  }
  return place->second;
}

}  // namespace clatter
