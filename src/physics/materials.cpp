#include "physics/materials.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "physics/element.hpp"
#include "support/constants.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr double electronvolt = 1e-6;

/// Entry Z is element Z.
struct Catalogue {
  std::vector<Material> materials{{"vacuum"}};
  std::vector<MaterialNames> names{{"vacuum", {"void"}}};
  std::map<std::string, int> by_key;
};

Catalogue read_catalogue() {
  Catalogue all;
  for (const std::string_view line : split_lines(embedded_file("data/tables/materials.txt"))) {
    if (line.empty()) continue;
    const std::vector<std::string_view> fields = split(line, ';');
    const std::vector<std::string_view> names = split(fields[0], ',');
    std::vector<double> numbers;
    for (const auto word : split_words(fields[1]))
      numbers.push_back(parse_number(word).value_or(0));
    std::vector<Constituent> constituents;
    for (std::size_t i = 2; i < numbers.size(); i += 2) {
      constituents.push_back({static_cast<int>(numbers[i]), numbers[i + 1]});
    }
    all.names.push_back({std::string(names[0]), {names.begin() + 1, names.end()}});
    all.materials.push_back({std::string(names[0]), normalized_constituents(constituents),
                             numbers[0], numbers[1] * electronvolt});
  }
  for (int i = 0; i < std::ssize(all.names); ++i) {
    all.by_key[material_key(all.names[i].name)] = i;
    for (const std::string& alias : all.names[i].aliases) all.by_key[material_key(alias)] = i;
  }
  return all;
}

const Catalogue& catalogue() {
  static const Catalogue all = read_catalogue();
  return all;
}

std::optional<int> catalogue_index(std::string_view name) {
  const auto found = catalogue().by_key.find(material_key(name));
  if (found == catalogue().by_key.end()) return std::nullopt;
  return found->second;
}

bool is_gas(double density) { return density < 0.1; }

/// Of the built-in materials with this composition and phase, the nearest in density.
const Material* published_match(const std::vector<Constituent>& constituents, double density) {
  const auto alike = [](const Constituent& a, const Constituent& b) {
    return a.atomic_number == b.atomic_number && std::abs(a.mass_fraction - b.mass_fraction) < 1e-3;
  };
  const Material* best = nullptr;
  for (const Material& known : catalogue().materials) {
    if (is_gas(known.density) != is_gas(density)) continue;
    if (!std::ranges::equal(known.constituents, constituents, alike)) continue;
    if (!best || std::abs(known.density - density) < std::abs(best->density - density)) {
      best = &known;
    }
  }
  return best;
}

/// Chemical binding changes an atom's mean excitation energy: the rule of ICRU Report 37.
double excitation_in_compound(int atomic_number, double density) {
  static const std::map<int, double> in_gases{{1, 19.2}, {6, 70}, {7, 82}, {8, 97}};
  static const std::map<int, double> in_condensed{{1, 19.2}, {6, 81},  {7, 82},
                                                  {8, 106},  {9, 112}, {17, 180}};
  const auto& listed = is_gas(density) ? in_gases : in_condensed;
  if (listed.contains(atomic_number)) return listed.at(atomic_number) * electronvolt;
  return (is_gas(density) ? 1 : 1.13) * catalogue().materials[atomic_number].mean_excitation;
}

}  // namespace

std::optional<Material> builtin_material(std::string_view name) {
  const std::optional<int> index = catalogue_index(name);
  if (!index) return std::nullopt;
  return catalogue().materials[*index];
}

const std::vector<MaterialNames>& builtin_materials() { return catalogue().names; }

std::vector<std::string> builtin_material_names() {
  std::vector<std::string> all;
  for (const auto& [name, aliases] : builtin_materials()) {
    all.push_back(name);
    all.insert(all.end(), aliases.begin(), aliases.end());
  }
  return all;
}

std::string material_key(std::string_view name) {
  std::string key = lowercase(name);
  std::erase_if(key, [](unsigned char c) { return std::ispunct(c) || std::isspace(c); });
  using Spellings = std::pair<std::string_view, std::string_view>;
  for (const auto& [other, ours] :
       {Spellings{"aluminum", "aluminium"}, {"cesium", "caesium"}, {"sulph", "sulf"}}) {
    if (const std::size_t at = key.find(other); at != std::string::npos) {
      key.replace(at, other.size(), ours);
    }
  }
  return key;
}

std::optional<int> atomic_number_of(std::string_view symbol_or_name) {
  const int index = catalogue_index(symbol_or_name).value_or(0);
  if (index < 1 || index > heaviest_element) return std::nullopt;
  return index;
}

std::vector<Constituent> normalized_constituents(std::vector<Constituent> constituents) {
  std::map<int, double> masses;
  double sum = 0;
  for (const auto& [atomic_number, mass] : constituents) {
    if (mass < 0 || !std::isfinite(mass)) {
      throw InputError("a mass fraction must be a number from 0 to 1");
    }
    if (mass > 0) masses[atomic_number] += mass;
    sum += mass;
  }
  if (masses.empty()) throw InputError("no element has any mass; for empty space use vacuum");
  // Fractions that already sum to 1 keep their bits, so that a resolved deck reads back the same.
  if (std::abs(sum - 1) < 1e-12) sum = 1;
  constituents.clear();
  for (const auto& [atomic_number, mass] : masses) {
    constituents.push_back({atomic_number, mass / sum});
  }
  return constituents;
}

double mean_excitation_energy(const std::vector<Constituent>& constituents, double density) {
  if (constituents.empty()) return 0;
  if (const Material* known = published_match(constituents, density)) return known->mean_excitation;
  if (constituents.size() == 1) {
    return catalogue().materials[constituents[0].atomic_number].mean_excitation;
  }
  double electrons = 0;
  double logarithms = 0;
  for (const Constituent& part : constituents) {
    const double weight = part.atomic_number * atoms_per_gram(part);
    electrons += weight;
    logarithms += weight * std::log(excitation_in_compound(part.atomic_number, density));
  }
  return std::exp(logarithms / electrons);
}

double atoms_per_gram(const Constituent& constituent) {
  return constituent.mass_fraction * avogadro / element(constituent.atomic_number).atomic_weight;
}

double electrons_per_gram(const Material& material) {
  double sum = 0;
  for (const Constituent& part : material.constituents) {
    sum += part.atomic_number * atoms_per_gram(part);
  }
  return sum;
}

}  // namespace clatter
