// A source's energies, in MeV.
#pragma once

#include <vector>

#include "physics/settings.hpp"

namespace clatter {

/// A piece of a spectrum; a line where `low` equals `high`.
struct SpectrumBin {
  double low = 0;
  double high = 0;
  double weight = 0;  // its share of the particles; positive, and a spectrum's sum to 1
  double tilt = 0;    // of a linear density p: (p(high) - p(low)) / (p(high) + p(low))
  ParticleKind particle = ParticleKind::photon;
};
using Spectrum = std::vector<SpectrumBin>;

/// The share of a bin's particles that lie under an energy.
double share_below(const SpectrumBin& bin, double energy);
double share_below(const Spectrum& spectrum, double energy);

/// Sorts the bins, drops the empty ones and all that lies under `floor`, and scales the weights to
/// sum to 1. Returns the share of the particles that was dropped.
double normalize_spectrum(Spectrum& spectrum, double floor);

/// The bins of one kind of particle, with their weights as they were.
Spectrum part_of(const Spectrum& spectrum, ParticleKind particle);

double total_weight(const Spectrum& spectrum);

/// The kind that carries the most energy.
ParticleKind main_particle(const Spectrum& spectrum);

double mean_energy(const Spectrum& spectrum);
double top_energy(const Spectrum& spectrum);

}  // namespace clatter
