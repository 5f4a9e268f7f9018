// What follows from a spectrum. Energies are in MeV.
#pragma once

#include <vector>

#include "problem/source.hpp"

namespace clatter {

/// The share of a bin's particles that lie under an energy.
double share_below(const SpectrumBin& bin, double energy);

/// Sorts the bins, drops the empty ones and all that lies under `floor`, and scales the weights to
/// sum to 1. Returns the share of the particles that was dropped.
double normalize_spectrum(Spectrum& spectrum, double floor);

double mean_energy(const Spectrum& spectrum);
double mean_energy(const std::vector<Source>& sources);
double top_energy(const Spectrum& spectrum);
double top_energy(const std::vector<Source>& sources);

}  // namespace clatter
