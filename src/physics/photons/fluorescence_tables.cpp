#include "physics/photons/fluorescence_tables.hpp"

#include <algorithm>
#include <map>

#include "physics/element.hpp"
#include "support/constants.hpp"

namespace clatter {

namespace {

using FirstFillings = std::array<int, inner_shell_count>;  // negative: the vacancy gives no photon

/// The ways to fill a vacancy, the likeliest first, merged where kernels cannot tell them apart.
/// Empty where none leads to a photon.
std::vector<shared::VacancyFilling> fillings_of(const InnerShell& shell, const FirstFillings& first,
                                                double cutoff) {
  std::map<std::tuple<float, int, int>, double> merged;
  bool shines = false;
  for (const Transition& transition : shell.transitions) {
    const float photon = transition.photon_energy >= cutoff ? transition.photon_energy : 0;
    const auto followed = [&](int vacancy) { return vacancy < 0 ? -1 : first[vacancy]; };
    const auto [second, next] =
        std::minmax({followed(transition.vacancies[0]), followed(transition.vacancies[1])});
    merged[{photon, next, second}] += transition.probability;
    shines |= photon > 0 || next >= 0;
  }
  std::vector<shared::VacancyFilling> fillings;
  if (!shines) return fillings;
  for (const auto& [outcome, probability] : merged) {
    const auto& [photon, next, second] = outcome;
    fillings.push_back({static_cast<float>(probability), photon, next, second});
  }
  std::ranges::stable_sort(fillings, std::greater{}, &shared::VacancyFilling::cumulative);
  double sum = 0;
  for (shared::VacancyFilling& filling : fillings) filling.cumulative = sum += filling.cumulative;
  fillings.back().cumulative = 1;
  return fillings;
}

/// In cm2 per gram of the element. The node under the edge continues the line from above it.
std::vector<float> shell_cross_sections(const Element& atom, const InnerShell& shell,
                                        const OctaveGrid& grid) {
  const double edge = shell.photoelectric.x.front();
  const auto per_gram = [&](double energy) {
    return shell.photoelectric(energy) * avogadro / atom.atomic_weight;
  };
  std::vector<float> values;
  for (const double energy : grid.nodes()) {
    const double ratio = std::max(1.0, edge / energy);
    values.push_back(per_gram(std::max(energy, edge)) * ratio * ratio * ratio);
  }
  return values;
}

}  // namespace

bool add_fluorescence_tables(TableBuffer& buffer, const std::vector<Material>& materials,
                             const OctaveGrid& grid, shared::PhotonSetup& setup,
                             std::vector<shared::MaterialShells>& shells) {
  std::vector<shared::VacancyFilling> fillings;
  std::vector<float> cross_sections;
  const auto tabulate = [&](const Element& atom) {
    std::vector<shared::FluorescentShell> found;
    FirstFillings first;
    first.fill(-1);
    // Vacancies only move outwards, so the outer shells come first.
    for (std::size_t i = atom.inner_shells.size(); i-- > 0;) {
      const InnerShell& shell = atom.inner_shells[i];
      if (shell.binding_energy > grid.node(grid.bins())) break;
      const std::vector<shared::VacancyFilling> own = fillings_of(shell, first, setup.cutoff);
      if (own.empty()) continue;
      first[i] = static_cast<int>(fillings.size());
      found.insert(found.begin(), {static_cast<float>(shell.binding_energy), 0,
                                   static_cast<int>(cross_sections.size()), first[i]});
      append(fillings, own);
      append(cross_sections, shell_cross_sections(atom, shell, grid));
    }
    return found;
  };

  std::map<int, std::vector<shared::FluorescentShell>> by_element;
  std::vector<shared::FluorescentShell> rows;
  for (std::size_t i = 0; i < materials.size(); ++i) {
    shells[i].first_fluorescent = static_cast<int>(rows.size());
    for (const auto& [z, mass_fraction] : materials[i].constituents) {
      if (!by_element.contains(z)) by_element[z] = tabulate(element(z));
      for (shared::FluorescentShell shell : by_element[z]) {
        shell.mass_fraction = mass_fraction;
        rows.push_back(shell);
      }
    }
    shells[i].fluorescent = static_cast<int>(rows.size()) - shells[i].first_fluorescent;
  }
  setup.fluorescent_shells = buffer.add_records(rows);
  setup.shell_cross_sections = buffer.add_words(cross_sections);
  setup.fillings = buffer.add_records(fillings);
  return !rows.empty();
}

}  // namespace clatter
