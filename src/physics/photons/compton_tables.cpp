#include "physics/photons/compton_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "physics/element.hpp"
#include "physics/materials.hpp"
#include "physics/sampling_tables.hpp"

namespace clatter {

namespace {

/// dsigma/dt over pi r_e^2, where t = 1 - cos(theta) and k = E / m c^2.
double klein_nishina(double k, double t) {
  const double tau = 1 / (1 + k * t);
  return tau * tau * (tau + 1 / tau - t * (2 - t));
}

Density klein_nishina_density(double k) {
  return {stretched_points(1 / k, 2, 400), [k](double t) { return klein_nishina(k, t); }};
}

std::vector<shared::KleinNishinaPiece> klein_nishina_pieces(const OctaveGrid& grid) {
  constexpr int columns = shared::KLEIN_NISHINA_PIECES;
  std::vector<shared::KleinNishinaPiece> pieces;
  std::vector<float> below;
  for (const double energy : grid.nodes()) {
    const Density density = klein_nishina_density(energy / electron_mass);
    std::vector<float> above(columns + 1);
    for (int i = 0; i <= columns; ++i) above[i] = density.quantile(1.0 * i / columns);
    for (std::size_t i = 0; i + 1 < below.size(); ++i) {
      const float step = below[i + 1] - below[i];
      pieces.push_back({below[i], step, above[i] - below[i], above[i + 1] - above[i] - step});
    }
    below = std::move(above);
  }
  return pieces;
}

/// The distribution of |p_z| in a shell, and the same weighted as the factor F weights it.
struct ShellMomenta {
  Density plain;
  Density weighted;

  explicit ShellMomenta(const Curve& profile)
      : plain(points(profile), std::cref(profile)),
        weighted(points(profile), [&](double p) { return profile(p) * std::min(p, 0.2); }) {}

  static std::vector<double> points(const Curve& profile) {
    constexpr double largest = 0.99;  // at -1 the scattered photon would have no energy
    return stretched_points(0.5 * fine_structure, std::min(profile.x.back(), largest), 400);
  }

  /// The probability of p_z below `limit`, where F = 1 + slope p_z.
  [[nodiscard]] double below(double limit, double slope) const {
    const double tail = 1 - plain.integral(std::abs(limit)) / plain.total();
    const double shift = slope * (weighted.total() - weighted.integral(std::abs(limit)));
    return (limit < 0 ? tail : 2 - tail) / 2 - shift / plain.total() / 2;
  }
};

/// The share of attempts at one angle that give a bound electron more than its binding energy.
double impulse_share(const Element& atom, const std::vector<ShellMomenta>& momenta, double k,
                     double t) {
  const double tau = 1 / (1 + k * t);
  const double q2 = (1 - tau) * (1 - tau) + 2 * tau * t;
  const double slope = (q2 + tau * (tau - 1 + t)) / std::sqrt(q2);
  double freed = 0;
  double all = 0;
  for (std::size_t i = 0; i < momenta.size(); ++i) {
    const ComptonShell& shell = atom.compton_shells[i];
    const double u = shell.binding_energy / electron_mass;
    all += shell.electrons;
    if (u >= k) continue;
    const double transfer = k * (k - u) * t;
    freed +=
        shell.electrons * momenta[i].below((transfer - u) / std::sqrt(2 * transfer + u * u), slope);
  }
  return freed / all;
}

/// The mean of share(t) over Klein and Nishina's distribution. The rule crowds towards t = 0,
/// where binding acts.
template <class Share>
double klein_nishina_mean(double k, Share share) {
  constexpr int points = 64;
  double kept = 0;
  double all = 0;
  for (int i = 0; i < points; ++i) {
    const double x = (i + 0.5) / points;
    const double weight = x * x * klein_nishina(k, 2 * x * x * x);
    kept += weight * share(2 * x * x * x);
    all += weight;
  }
  return kept / all;
}

/// The mean of value(Z) over a material's electrons.
template <class Value>
double electron_mean(const Material& material, Value value) {
  double sum = 0;
  for (const Constituent& part : material.constituents) {
    sum += part.atomic_number * atoms_per_gram(part) * value(part.atomic_number);
  }
  return material.constituents.empty() ? 1 : sum / electrons_per_gram(material);
}

double unbound_share(int z, double q) { return element(z).scattering_function(q) / z; }

std::vector<float> binding_rows(const std::vector<Material>& materials) {
  const double lowest = std::ldexp(1.0, shared::BINDING_LOWEST_OCTAVE);
  const OctaveGrid grid(shared::BINDING_GRID_BITS, lowest,
                        std::ldexp(lowest, shared::BINDING_OCTAVES) * 0.999);
  std::vector<float> rows;
  for (const Material& material : materials) {
    for (const double q : grid.nodes()) {
      rows.push_back(electron_mean(material, [q](int z) { return unbound_share(z, q); }));
    }
  }
  return rows;
}

std::vector<shared::ShellColumn> shell_columns(const Material& material,
                                               const std::map<int, int>& first_profile) {
  std::vector<double> electrons;
  std::vector<int> profiles;
  std::vector<float> bindings;
  for (const Constituent& part : material.constituents) {
    const Element& atom = element(part.atomic_number);
    int profile = first_profile.at(part.atomic_number);
    for (const ComptonShell& shell : atom.compton_shells) {
      electrons.push_back(part.mass_fraction / atom.atomic_weight * shell.electrons);
      profiles.push_back(profile++);
      bindings.push_back(shell.binding_energy);
    }
  }
  std::vector<shared::ShellColumn> columns;
  for (const auto& [keep, own, alias, unused] : alias_columns(electrons)) {
    columns.push_back(
        {keep, profiles[own] | profiles[alias] << 16, bindings[own], bindings[alias]});
  }
  return columns;
}

}  // namespace

double klein_nishina_cross_section(double energy) {
  return std::numbers::pi * electron_radius * electron_radius *
         klein_nishina_density(energy / electron_mass).total();
}

ComptonTables::ComptonTables(TableBuffer& buffer, const std::vector<Material>& materials,
                             ComptonModel model, double low, double high,
                             shared::PhotonSetup& setup,
                             std::vector<shared::MaterialShells>& shells)
    : model_(model), grid_(3, low, high) {
  const OctaveGrid rows(shared::KLEIN_NISHINA_GRID_BITS, low, high);
  setup.first_klein_nishina_row = rows.first_bin();
  setup.klein_nishina = buffer.add_records(klein_nishina_pieces(rows));
  if (model == ComptonModel::free) return;

  for (const Material& material : materials) {
    for (const Constituent& part : material.constituents) kept_[part.atomic_number];
  }
  std::vector<shared::QuantilePiece> profiles;
  std::map<int, int> first_profile;
  for (auto& entry : kept_) {
    const int z = entry.first;
    std::vector<ShellMomenta> momenta;
    if (model == ComptonModel::doppler) {
      first_profile[z] = static_cast<int>(profiles.size() / shared::QUANTILE_PIECES);
      for (const ComptonShell& shell : element(z).compton_shells) {
        append(profiles, quantile_pieces(momenta.emplace_back(shell.profile).plain));
      }
    }
    for (const double energy : grid_.nodes()) {
      const double k = energy / electron_mass;
      entry.second.push_back(klein_nishina_mean(k, [&](double t) {
        return model == ComptonModel::doppler ? impulse_share(element(z), momenta, k, t)
                                              : unbound_share(z, k * std::sqrt(2 * t));
      }));
    }
  }
  if (model == ComptonModel::bound) {
    setup.binding = buffer.add_words(binding_rows(materials));
    return;
  }
  std::vector<shared::ShellColumn> columns;
  for (std::size_t i = 0; i < materials.size(); ++i) {
    shells[i].first_shell = static_cast<int>(columns.size());
    append(columns, shell_columns(materials[i], first_profile));
    shells[i].shells = static_cast<int>(columns.size()) - shells[i].first_shell;
  }
  setup.shells = buffer.add_records(columns);
  setup.profiles = buffer.add_records(profiles);
}

double ComptonTables::attempts(const Material& material, double energy, double incoherent) const {
  if (model_ == ComptonModel::free) {
    return electrons_per_gram(material) * klein_nishina_cross_section(energy);
  }
  return incoherent /
         electron_mean(material, [&](int z) { return grid_.interpolate(kept_.at(z), energy); });
}

}  // namespace clatter
