// A spectrum as kernels sample it. Sources with equal spectra share one table.
#pragma once

#include <span>

#include "compile/plan_builder.hpp"
#include "model/sources/spectrum.hpp"
#include "physics/octave_grid.hpp"
#include "physics/photons/attenuation.hpp"
#include "physics/sampling_tables.hpp"
#include "support/constants.hpp"

namespace clatter {

/// A function of the energy, as `by_energy` in kernels/core/model.cl reads it.
inline shared::Table pack_by_energy(const std::function<double(double)>& function,
                                    PlanBuilder& builder) {
  std::vector<float> values;
  for (const double energy :
       OctaveGrid(shared::CURVE_GRID_BITS, std::ldexp(1, shared::CURVE_FIRST_OCTAVE), 64).nodes())
    values.push_back(
        static_cast<float>(function(std::clamp(energy, lowest_energy, highest_energy))));
  return builder.tables.add_words(values);
}

/// In 1/cm, at the material's own density.
inline shared::Table pack_attenuation(const Material& material, PlanBuilder& builder) {
  return pack_by_energy(
      [&](double energy) { return material.density * mass_attenuation(material, energy).total(); },
      builder);
}

inline int kind_number(ParticleKind particle) {
  constexpr std::array kinds{shared::KIND_PHOTON, shared::KIND_ELECTRON, shared::KIND_POSITRON};
  return kinds[static_cast<std::size_t>(particle)];
}

inline shared::EnergyPlan pack_pieces(const Spectrum& spectrum, PlanBuilder& builder) {
  std::vector<shared::SpectrumPiece> pieces;
  std::vector<double> weights;
  for (const SpectrumBin& bin : spectrum) {
    pieces.push_back({static_cast<float>(bin.low), static_cast<float>(bin.high - bin.low),
                      static_cast<float>(bin.tilt), kind_number(bin.particle)});
    weights.push_back(bin.weight);
  }
  const auto bytes = [](const auto& rows) {
    return std::string(reinterpret_cast<const char*>(rows.data()), std::span(rows).size_bytes());
  };
  return builder.once("spectrum " + bytes(pieces) + bytes(weights), [&] {
    return shared::EnergyPlan{pieces[0].low, builder.tables.add_records(pieces),
                              builder.tables.add_records(alias_columns(weights)),
                              static_cast<int>(pieces.size())};
  });
}

/// A single line needs no table.
inline shared::EnergyPlan pack_spectrum(const Spectrum& spectrum, PlanBuilder& builder) {
  if (spectrum.size() > 1 || spectrum[0].high > spectrum[0].low)
    return pack_pieces(spectrum, builder);
  return {.line = static_cast<float>(spectrum[0].low), .kind = kind_number(spectrum[0].particle)};
}

}  // namespace clatter
