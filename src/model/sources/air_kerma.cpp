#include "model/sources/air_kerma.hpp"

#include <map>

#include "physics/attenuation.hpp"
#include "physics/materials.hpp"
#include "support/constants.hpp"

namespace clatter {
namespace {

/// Adds a spectrum from the cut-off up, as lines 0.5% apart: mu_en falls with the cube of the
/// energy at first.
void add_as_lines(const Spectrum& spectrum, double cutoff, double fluence,
                  std::map<double, double>& lines) {
  for (const SpectrumBin& bin : spectrum) {
    if (bin.low == bin.high && bin.low >= cutoff) lines[bin.low] += fluence * bin.weight;
    for (double low = std::max(bin.low, cutoff); low < bin.high;) {
      const double high = std::fmin(1.005 * low, bin.high);
      lines[(low + high) / 2] +=
          fluence * bin.weight * (share_below(bin, high) - share_below(bin, low));
      low = high;
    }
  }
}

}  // namespace

double free_air_kerma(const std::vector<Source>& sources, Vector point, double cutoff) {
  std::map<double, double> lines;  // photons per cm2, by energy
  for (const Source& source : sources) {
    const Spectrum photons = part_of(source.spectrum, ParticleKind::photon);
    if (photons.empty() || source.weight == 0) continue;
    if (std::ranges::any_of(source.beamlet_weights, [](double weight) { return weight != 1; }))
      throw InputError("this is not worked out under `beamlet_weights`; scale by `particles`");
    const std::optional<double> fluence = free_fluence(source, point);
    if (!fluence) {
      throw InputError(fmt::format(
          "a {} source has no air kerma at a point; scale by `particles`, or use a parallel, "
          "divergent or isotropic source",
          type_of(source)));
    }
    if (*fluence != 0)
      add_as_lines(photons, cutoff, source.weight * source.yield * *fluence, lines);
  }
  std::vector<double> energies;
  for (const auto& [energy, fluence] : lines) energies.push_back(energy);
  const std::vector<double> mu_en =
      mass_energy_absorption(builtin_material("air").value(), energies);
  double kerma = 0;
  for (std::size_t i = 0; i < energies.size(); ++i)
    kerma += lines[energies[i]] * energies[i] * mu_en[i];
  return kerma * gray_per_mev_per_gram;
}

}  // namespace clatter
