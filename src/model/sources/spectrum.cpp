#include "model/sources/spectrum.hpp"

#include <algorithm>

#include "support/names.hpp"

namespace clatter {

double share_below(const SpectrumBin& bin, double energy) {
  if (energy <= bin.low) return 0;
  if (energy >= bin.high) return 1;
  const double t = (energy - bin.low) / (bin.high - bin.low);
  return t * (1 - bin.tilt * (1 - t));
}

double share_below(const Spectrum& spectrum, double energy) {
  double share = 0;
  for (const SpectrumBin& bin : spectrum) share += bin.weight * share_below(bin, energy);
  return share;
}

double normalize_spectrum(Spectrum& spectrum, double floor) {
  std::ranges::stable_sort(spectrum, {}, &SpectrumBin::low);
  double kept = 0;
  double dropped = 0;
  for (SpectrumBin& bin : spectrum) {
    const double share = share_below(bin, floor);
    dropped += share * bin.weight;
    bin.weight *= 1 - share;
    kept += bin.weight;
    if (share == 0 || share == 1) continue;
    const double at_floor = 1 + bin.tilt * (2 * (floor - bin.low) / (bin.high - bin.low) - 1);
    bin.tilt = (1 + bin.tilt - at_floor) / (1 + bin.tilt + at_floor);
    bin.low = floor;
  }
  for (SpectrumBin& bin : spectrum) bin.weight /= kept;
  std::erase_if(spectrum, [](const SpectrumBin& bin) { return !(bin.weight > 0); });
  return dropped > 0 ? dropped / (kept + dropped) : 0;
}

Spectrum part_of(const Spectrum& spectrum, ParticleKind particle) {
  Spectrum part = spectrum;
  std::erase_if(part, [&](const SpectrumBin& bin) { return bin.particle != particle; });
  return part;
}

double total_weight(const Spectrum& spectrum) {
  double total = 0;
  for (const SpectrumBin& bin : spectrum) total += bin.weight;
  return total;
}

ParticleKind main_particle(const Spectrum& spectrum) {
  return std::ranges::max(all_values<ParticleKind>(), {},
                          [&](ParticleKind kind) { return mean_energy(part_of(spectrum, kind)); });
}

double mean_energy(const Spectrum& spectrum) {
  double mean = 0;
  for (const SpectrumBin& bin : spectrum) {
    mean += bin.weight * ((bin.low + bin.high) / 2 + bin.tilt * (bin.high - bin.low) / 6);
  }
  return mean;
}

double top_energy(const Spectrum& spectrum) {
  return std::ranges::max(spectrum, {}, &SpectrumBin::high).high;
}

}  // namespace clatter
