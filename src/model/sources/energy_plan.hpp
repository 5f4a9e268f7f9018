// A spectrum as kernels sample it. Sources with equal spectra share one table.
#pragma once

#include <span>

#include "model/plan_builder.hpp"
#include "model/sources/spectrum.hpp"
#include "physics/sampling_tables.hpp"

namespace clatter {

inline int kind_number(ParticleKind particle) {
  constexpr std::array kinds{shared::KIND_PHOTON, shared::KIND_ELECTRON, shared::KIND_POSITRON};
  return kinds[static_cast<std::size_t>(particle)];
}

inline shared::EnergyPlan pack_pieces(const Spectrum& spectrum, PlanBuilder& builder) {
  builder.features.spectrum = true;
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
