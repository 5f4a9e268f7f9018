// A source's energies, in MeV.
#pragma once

#include <vector>

namespace clatter {

/// A piece of a spectrum; a line where `low` equals `high`.
struct SpectrumBin {
  double low = 0;
  double high = 0;
  double weight = 0;  // its share of the particles; positive, and a spectrum's sum to 1
  double tilt = 0;    // of a linear density p: (p(high) - p(low)) / (p(high) + p(low))
};
using Spectrum = std::vector<SpectrumBin>;

/// The share of a bin's particles that lie under an energy.
double share_below(const SpectrumBin& bin, double energy);
double share_below(const Spectrum& spectrum, double energy);

/// Sorts the bins, drops the empty ones and all that lies under `floor`, and scales the weights to
/// sum to 1. Returns the share of the particles that was dropped.
double normalize_spectrum(Spectrum& spectrum, double floor);

double mean_energy(const Spectrum& spectrum);
double top_energy(const Spectrum& spectrum);

}  // namespace clatter
