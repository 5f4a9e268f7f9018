#include "model/sources/tube.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "model/geometry/grid.hpp"
#include "physics/curve.hpp"
#include "physics/materials.hpp"
#include "physics/photons/attenuation.hpp"
#include "support/angles.hpp"
#include "support/constants.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// A row of the table, in MeV and g/cm2.
struct Made {
  double energy, photons, depth;
};
struct TubeRows {
  std::vector<Made> continuum, lines;
};

std::map<double, TubeRows> rows_by_voltage(Anode anode) {
  std::map<double, TubeRows> all;
  for (const std::string_view line : split_lines(embedded_file("data/tables/tubes.txt"))) {
    const std::vector<std::string_view> words = split_words(line);
    if (words.empty() || words[0] != name_of(anode)) continue;
    const auto number = [&](std::size_t i, int shift) {
      return parse_number(words[i], shift).value();
    };
    TubeRows& rows = all[number(1, -3)];
    (words[2] == "line" ? rows.lines : rows.continuum)
        .push_back({number(3, -3), number(4, 0), number(5, -3)});
  }
  return all;
}

/// As data/generate/tubes.py fitted it.
double escaping(const Made& made, const Material& anode, double angle) {
  constexpr double shape = 1.5;
  const double path = made.depth / std::sin(radians_of(angle));
  return made.photons *
         std::pow(1 + mass_attenuation(anode, made.energy).total() * path / shape, -shape);
}

/// Photons for each MeV, at a share of the voltage. Over Kramers's law they vary slowly.
double continuum_at(const TubeRows& rows, double table_voltage, double energy, const Tube& tube,
                    const Material& anode) {
  Curve over_kramers;
  Curve depths;
  for (const Made& made : rows.continuum) {
    depths.x.push_back(made.energy / table_voltage);
    depths.y.push_back(made.depth);
    over_kramers.y.push_back(1e3 * made.photons / (table_voltage / made.energy - 1));
  }
  over_kramers.x = depths.x;
  const double share = std::max(energy / tube.voltage, depths.x[0]);
  return escaping({energy, over_kramers(share) * (tube.voltage / energy - 1), depths(share)}, anode,
                  tube.angle);
}

std::vector<double> kerma_by_bin(const Spectrum& fine, double cutoff) {
  std::vector<double> kermas;
  for (const SpectrumBin& bin : fine) kermas.push_back((bin.low + bin.high) / 2);
  const std::vector<double> mu_en = mass_energy_absorption(builtin_material("air").value(), kermas);
  for (std::size_t i = 0; i < fine.size(); ++i)
    kermas[i] *= fine[i].low < cutoff ? 0 : fine[i].weight * mu_en[i] * gray_per_mev_per_gram;
  return kermas;
}

}  // namespace

Spectrum tube_spectrum(const Tube& tube) {
  const std::map<double, TubeRows> table = rows_by_voltage(tube.anode);
  if (tube.voltage < table.begin()->first || tube.voltage > table.rbegin()->first) {
    throw InputError(fmt::format("a {} anode is tabulated from {:g} to {:g} kV",
                                 name_of(tube.anode), 1e3 * table.begin()->first,
                                 1e3 * table.rbegin()->first));
  }
  const auto above = table.lower_bound(std::max(tube.voltage, std::next(table.begin())->first));
  const auto& [high, upper] = *above;
  const auto& [low, lower] = *std::prev(above);
  const Material anode = builtin_material(name_of(tube.anode)).value();
  const std::vector<double> edges = absorption_edges(anode);

  Spectrum spectrum = finely_binned({{2 * lowest_energy, tube.voltage, 1}}, edges);
  for (SpectrumBin& bin : spectrum) {
    const double energy = (bin.low + bin.high) / 2;
    bin.weight = (bin.high - bin.low) * std::lerp(continuum_at(lower, low, energy, tube, anode),
                                                  continuum_at(upper, high, energy, tube, anode),
                                                  (tube.voltage - low) / (high - low));
  }
  // A line grows as the voltage over its shell's edge to the power 1.65.
  for (const Made& line : upper.lines) {
    const auto same = std::ranges::find(lower.lines, line.energy, &Made::energy);
    const bool is_lit = same != lower.lines.end();
    const double from = is_lit ? low : std::max(low, edges.back());
    if (tube.voltage < from || from >= high) continue;
    const auto strength = [&](const Made& made) {
      return std::pow(escaping(made, anode, tube.angle), 1 / 1.65);
    };
    const double between = std::lerp(is_lit ? strength(*same) : 0, strength(line),
                                     (tube.voltage - from) / (high - from));
    spectrum.push_back({line.energy, line.energy, std::pow(between, 1.65)});
  }
  return spectrum;
}

double Layer::transmission(double energy) const {
  return std::exp(-thickness * material.density * mass_attenuation(material, energy).total());
}

Spectrum finely_binned(const Spectrum& spectrum, const std::vector<double>& edges) {
  Spectrum fine;
  for (const SpectrumBin& bin : spectrum) {
    if (bin.low == bin.high) fine.push_back(bin);
    for (double low = bin.low; low < bin.high;) {
      const auto edge = std::ranges::upper_bound(edges, low);
      const double high = std::min({1.01 * low, bin.high, edge == edges.end() ? bin.high : *edge});
      fine.push_back({low, high, bin.weight * (share_below(bin, high) - share_below(bin, low)), 0,
                      bin.particle});
      low = high;
    }
  }
  return fine;
}

Spectrum filtered(const Spectrum& spectrum, const Layer& layer) {
  Spectrum behind = finely_binned(spectrum, absorption_edges(layer.material));
  for (SpectrumBin& bin : behind) bin.weight *= layer.transmission((bin.low + bin.high) / 2);
  return behind;
}

double air_kerma_of(const Spectrum& photons, double cutoff) {
  const std::vector<double> kermas = kerma_by_bin(finely_binned(photons, {cutoff}), cutoff);
  return std::accumulate(kermas.begin(), kermas.end(), 0.0);
}

std::array<double, 2> half_value_layers(const Spectrum& photons) {
  const Spectrum fine = finely_binned(photons);
  const std::vector<double> kermas = kerma_by_bin(fine, 0);
  Layer aluminium{builtin_material("aluminium").value()};
  const auto behind = [&](double thickness) {
    aluminium.thickness = thickness;
    double sum = 0;
    for (std::size_t i = 0; i < fine.size(); ++i)
      sum += kermas[i] * aluminium.transmission((fine[i].low + fine[i].high) / 2);
    return sum;
  };
  const auto thickness_for = [&](double kerma) {
    double thin = 0;
    double thick = 30;
    for (int halving = 0; halving < 30; ++halving)
      (behind((thin + thick) / 2) > kerma ? thin : thick) = (thin + thick) / 2;
    return thin;
  };
  const double first = thickness_for(behind(0) / 2);
  return {first, thickness_for(behind(0) / 4) - first};
}

}  // namespace clatter
