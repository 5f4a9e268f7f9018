// X-ray beams: a tube's spectrum, filters, and the figures by which a beam is known.
#pragma once

#include "model/sources/spectrum.hpp"
#include "physics/material.hpp"

namespace clatter {

enum class Anode { tungsten, molybdenum };
constexpr auto names(Anode /*tag*/) { return std::array{"tungsten", "molybdenum"}; }

struct Tube {
  Anode anode = Anode::tungsten;
  double voltage = 0;  // MV, constant
  double angle = 0;    // of the anode to the central ray, in degrees
};

/// Unfiltered, on the central ray. The weights are photons for a mAs and a steradian. They come
/// from data/tables/tubes.txt. Throws InputError for a voltage outside that table.
Spectrum tube_spectrum(const Tube& tube);

struct Layer {
  Material material;  // at its own density
  double thickness = 0;

  [[nodiscard]] double transmission(double energy) const;
};

/// Cut into lines and into flat bins of 1% or less, over which a coefficient hardly changes.
Spectrum finely_binned(const Spectrum& spectrum, const std::vector<double>& edges = {});

/// The weights fall by the transmission.
Spectrum filtered(const Spectrum& spectrum, const Layer& layer);

/// In Gy, for a fluence of the weights per cm2. Photons under the cut-off give none.
double air_kerma_of(const Spectrum& photons, double cutoff = 0);

/// The first and the second, for air kerma, in cm of aluminium.
std::array<double, 2> half_value_layers(const Spectrum& photons);

}  // namespace clatter
