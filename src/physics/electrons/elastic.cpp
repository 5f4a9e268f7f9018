#include "physics/electrons/elastic.hpp"

#include <algorithm>
#include <array>

#include "physics/electrons/hard_collisions.hpp"
#include "physics/element.hpp"
#include "physics/materials.hpp"

namespace clatter {
namespace {

/// One element's Mott ratio at one speed, against sin(theta / 2).
class MottRatios {
 public:
  MottRatios(int atomic_number, ParticleKind kind, double energy) {
    std::array<double, MottTable::speeds> speeds{};
    for (int i = 0; i < MottTable::speeds; ++i) speeds[i] = (i + 1.0) / MottTable::speeds;
    const Cubic at_speed(speeds, std::max(std::sqrt(Kinematics(energy).beta2), speeds[0]));
    const Element& atom = element(atomic_number);
    const MottTable& table =
        kind == ParticleKind::electron ? atom.electron_mott : atom.positron_mott;
    for (int i = 0; i < MottTable::angles; ++i) {
      ratios_[i] = std::max(at_speed(table.ratios, i, MottTable::angles), 0.0);
    }
  }

  double operator()(double half_angle_sine) const {
    const double position = half_angle_sine * (MottTable::angles - 1);
    const int i = std::min(static_cast<int>(position), MottTable::angles - 2);
    return ratios_[i] + (position - i) * (ratios_[i + 1] - ratios_[i]);
  }

 private:
  std::array<double, MottTable::angles> ratios_{};
};

struct CellCentre {
  double t;
  double half_angle_sine;
  double width;  // in t
};

using CellCentres = std::array<CellCentre, DeflectionCells::count>;

const CellCentres& cell_centres() {
  static const CellCentres centres = [] {
    CellCentres all{};
    for (int i = 0; i < DeflectionCells::count; ++i) {
      const double t = DeflectionCells::t_at(i + 0.5);
      all[i] = {t, std::sqrt(t / 2), DeflectionCells::width * t * (1 - t / 2)};
    }
    all.back().width += 2 - DeflectionCells::t_at(DeflectionCells::count);
    return all;
  }();
  return centres;
}

}  // namespace

double mott_ratio(int atomic_number, ParticleKind kind, double energy, double t) {
  return MottRatios(atomic_number, kind, energy)(std::sqrt(t / 2));
}

double screening_parameter(int atomic_number, double energy) {
  constexpr double thomas_fermi_radius = 0.88534;  // in Bohr radii, times Z^(-1/3)
  const Kinematics motion(energy);
  const double momentum = fine_structure * std::cbrt(atomic_number) / thomas_fermi_radius;
  const double coupling = fine_structure * atomic_number;
  return momentum * momentum / (4 * motion.momentum2) *
         (1.13 + 3.76 * coupling * coupling / motion.beta2);
}

ElasticScattering elastic_scattering(const Material& material, ParticleKind kind, double energy,
                                     double threshold) {
  const Kinematics motion(energy);
  const double unit_charge = rutherford_area / (motion.momentum2 * motion.beta2);
  const double hard_deflection = hard_collision_deflection(kind, energy, threshold);
  const CellCentres& centres = cell_centres();

  ElasticScattering sum{std::vector<double>(centres.size())};
  for (const Constituent& part : material.constituents) {
    const int z = part.atomic_number;
    const MottRatios mott(z, kind, energy);
    const double eta = screening_parameter(z, energy);
    std::array<double, DeflectionCells::count> cells{};  // for a unit charge
    double transport = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const auto [t, sine, width] = centres[i];
      cells[i] = unit_charge * width * mott(sine) / ((t + 2 * eta) * (t + 2 * eta));
      transport += t * cells[i];
    }
    double soft = std::max(transport - hard_deflection, 0.0);  // left for an atomic electron
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const double on_electron = std::clamp(soft / centres[i].t, 0.0, cells[i]);
      soft -= on_electron * centres[i].t;
      const double cell = atoms_per_gram(part) * z * (z * cells[i] + on_electron);
      sum.cells[i] += cell;
      sum.transport += cell * centres[i].t;
    }
  }
  for (const double cell : sum.cells) sum.total += cell;
  return sum;
}

}  // namespace clatter
