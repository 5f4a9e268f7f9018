#include "physics/electrons/charged_tables.hpp"

#include <algorithm>
#include <cmath>

#include "physics/electrons/bremsstrahlung.hpp"
#include "physics/electrons/collision_loss.hpp"
#include "physics/electrons/goudsmit_saunderson.hpp"
#include "physics/electrons/hard_collisions.hpp"
#include "physics/electrons/impact_fluorescence.hpp"
#include "physics/materials.hpp"
#include "physics/octave_grid.hpp"
#include "physics/sampling_tables.hpp"
#include "support/parallel.hpp"

namespace clatter {

namespace {

// A step is at most this share of the first transport mean free path, loses at most this share of
// the energy, and crosses at most this share of its material.
constexpr double step_by_scattering = 0.1;
constexpr double step_by_energy = 0.08;
constexpr double step_by_thickness = 0.125;
// Near the threshold a whole path is a small part of a voxel. So steps grow as 1 / E, to this
// factor at the threshold, but never lose more than the share after it.
constexpr double greatest_growth = 4;
constexpr double greatest_loss = 0.25;

// In tissue and bone, a step that the voxels cannot resolve may be this long instead.
constexpr double coarse_step_by_scattering = 0.5;
constexpr double coarse_loss = 0.2;             // at 0.3, dose in a gas cavity is 0.4% high
constexpr double heaviest_coarse_element = 14;  // the mean by mass

bool is_light(const Material& material) {
  double mean = 0;
  for (const Constituent& part : material.constituents)
    mean += part.mass_fraction * part.atomic_number;
  return mean <= heaviest_coarse_element;
}

struct ChargedGrids {
  OctaveGrid rates;
  OctaveGrid shapes;
};

ChargedGrids grids_for(const ChargedLimits& limits) {
  const double highest = std::max(limits.highest, limits.cutoff);
  return {{shared::CHARGED_GRID_BITS, limits.cutoff, highest},
          {shared::CHARGED_SHAPE_GRID_BITS, limits.cutoff, highest}};
}

struct ChargedValues {
  double stopping = 0;
  double step = 1;
  double knock_on = 0;  // this and the next two are running sums
  double bremsstrahlung = 0;
  double collisions = 0;
  double range = 0;
};

double within_data(double energy) { return std::max(energy, lowest_energy); }

std::vector<ImpactLine> lines_of(const Material& material, const ChargedLimits& limits) {
  if (!limits.x_rays) return {};
  std::vector<ImpactLine> lines = impact_lines(material, limits.photon_cutoff);
  std::erase_if(lines,
                [&](const ImpactLine& line) { return line.binding_energy >= limits.highest; });
  return lines;
}

class ChargedTabulator {
 public:
  ChargedTabulator(const Material& material, ParticleKind kind, const ChargedLimits& limits,
                   double thickness)
      : material_(material),
        kind_(kind),
        limits_(limits),
        thickness_(thickness),
        loss_(material),
        lines_(kind == ParticleKind::electron ? lines_of(material, limits)
                                              : std::vector<ImpactLine>{}) {}

  /// Adds the hinges' distributions. Returns the optical thickness s / lambda_1 for which each
  /// stands, from the mean that kernels really sample, so that no scattering is lost.
  std::vector<double> add_deflections(const OctaveGrid& grid, ChargedRows& rows) const {
    std::vector<double> strengths;
    for (const double energy : grid.nodes()) {
      const ElasticScattering elastic = scattering(energy);
      const auto pieces = quantile_pieces(
          deflection_quantiles(elastic, step(energy, elastic.transport), quantile_probabilities()));
      strengths.push_back(-std::log1p(-sampled_mean(pieces)));
      append(rows.deflections, pieces);
    }
    return strengths;
  }

  [[nodiscard]] std::vector<ChargedValues> values(const ChargedGrids& grids,
                                                  const std::vector<double>& strengths) const {
    // lambda_1 is costly and close to a power of the energy, so it has a coarse grid.
    const OctaveGrid coarse(2, grids.rates.node(0), grids.rates.node(grids.rates.bins()));
    std::vector<double> log_transport;
    for (const double energy : coarse.nodes()) {
      log_transport.push_back(std::log(scattering(energy).transport));
    }
    std::vector<ChargedValues> all;
    for (const double energy : grids.rates.nodes()) {
      const int bin = coarse.bin_of(energy);
      const double along =
          std::log(energy / coarse.node(bin)) / std::log(coarse.node(bin + 1) / coarse.node(bin));
      ChargedValues& value = all.emplace_back(losses(within_data(energy)));
      value.step = grids.shapes.interpolate(strengths, energy) /
                   std::exp(std::lerp(log_transport[bin], log_transport[bin + 1], along));
    }
    for (int bin = 0; bin < grids.rates.bins(); ++bin) {
      all[bin + 1].range =
          all[bin].range + 2 * (grids.rates.node(bin + 1) - grids.rates.node(bin)) /
                               (all[bin].stopping + all[bin + 1].stopping);
    }
    return all;
  }

 private:
  [[nodiscard]] ElasticScattering scattering(double energy) const {
    return elastic_scattering(material_, kind_, within_data(energy), limits_.threshold);
  }

  [[nodiscard]] double step(double energy, double transport) const {
    const double stopping = loss_.stopping_power(kind_, within_data(energy), limits_.threshold);
    const double growth =
        std::clamp(greatest_growth * limits_.threshold / energy, 1.0, greatest_growth);
    double usual = std::min(growth * step_by_scattering / transport,
                            std::min(growth * step_by_energy, greatest_loss) * energy / stopping);
    if (is_light(material_)) {
      usual = std::max(usual, std::min({limits_.unresolved, coarse_step_by_scattering / transport,
                                        coarse_loss * energy / stopping}));
    }
    // A much shorter step would seldom hold a collision at all.
    return limits_.step_factor * std::clamp(step_by_thickness * thickness_, usual / 1000, usual);
  }

  [[nodiscard]] ChargedValues losses(double energy) const {
    const BremsstrahlungSpectrum spectrum = bremsstrahlung_spectrum(material_, kind_, energy);
    const double electrons = electrons_per_gram(material_);
    ChargedValues value;
    value.stopping = loss_.stopping_power(kind_, energy, limits_.threshold) +
                     spectrum.stopping_power(limits_.photon_cutoff);
    value.knock_on = electrons * hard_collision_cross_section(kind_, energy, limits_.threshold);
    value.bremsstrahlung =
        value.knock_on + std::ranges::max(spectrum.scaled.y) *
                             std::max(0.0, std::log(energy / limits_.photon_cutoff));
    value.collisions = value.bremsstrahlung;
    if (kind_ == ParticleKind::positron) {
      value.collisions += electrons * annihilation_cross_section(energy);
    }
    for (const ImpactLine& line : lines_) {
      value.collisions += line.rate(energy);
      value.stopping -= line.rate(energy) * line.energy;
    }
    return value;
  }

  const Material& material_;
  ParticleKind kind_;
  const ChargedLimits& limits_;
  double thickness_;
  CollisionLoss loss_;
  std::vector<ImpactLine> lines_;
};

void add_rate_rows(const OctaveGrid& grid, const std::vector<ChargedValues>& values,
                   ChargedRows& rows) {
  const auto single = [](double value) { return static_cast<float>(value); };
  for (int bin = 0; bin < grid.bins(); ++bin) {
    const ChargedValues& a = values[bin];
    const ChargedValues& b = values[bin + 1];
    const auto slope = [&](double ChargedValues::*field) {
      return single((b.*field - a.*field) / (grid.node(bin + 1) - grid.node(bin)));
    };
    rows.rates.push_back({single(a.stopping), single(a.step), single(a.collisions), single(a.range),
                          slope(&ChargedValues::stopping), slope(&ChargedValues::step),
                          slope(&ChargedValues::collisions), slope(&ChargedValues::range)});
    const auto share = [&](const ChargedValues& at, double ChargedValues::*field) {
      return at.collisions > 0 ? single(at.*field / at.collisions) : 0;
    };
    const float knock_on = share(a, &ChargedValues::knock_on);
    const float radiative = share(a, &ChargedValues::bremsstrahlung);
    rows.shares.push_back({knock_on, radiative, share(b, &ChargedValues::knock_on) - knock_on,
                           share(b, &ChargedValues::bremsstrahlung) - radiative});
  }
}

std::vector<float> bremsstrahlung_rows(const Material& material, const OctaveGrid& grid) {
  std::vector<float> rows;
  for (const double energy : grid.nodes()) {
    const Curve scaled =
        bremsstrahlung_spectrum(material, ParticleKind::electron, within_data(energy)).scaled;
    const double greatest = std::ranges::max(scaled.y);
    for (int i = 0; i <= shared::BREMSSTRAHLUNG_STEPS; ++i) {
      rows.push_back(scaled(1.0 * i / int{shared::BREMSSTRAHLUNG_STEPS}) / greatest);
    }
  }
  return rows;
}

ChargedRows charged_rows(const Material& material, const ChargedGrids& grids,
                         const ChargedLimits& limits, double thickness) {
  ChargedRows rows;
  const std::size_t shapes = grids.shapes.bins() + 1;
  if (material.constituents.empty()) {
    rows.rates.resize(2 * grids.rates.bins(), {.step = 1, .range = 1});
    rows.shares.resize(rows.rates.size());
    rows.deflections.resize(2 * shapes * shared::QUANTILE_PIECES);
    rows.bremsstrahlung.resize(shapes * (shared::BREMSSTRAHLUNG_STEPS + 1));
    return rows;
  }
  for (const ParticleKind kind : {ParticleKind::electron, ParticleKind::positron}) {
    const ChargedTabulator tabulator(material, kind, limits, thickness);
    const std::vector<double> strengths = tabulator.add_deflections(grids.shapes, rows);
    add_rate_rows(grids.rates, tabulator.values(grids, strengths), rows);
  }
  rows.bremsstrahlung = bremsstrahlung_rows(material, grids.shapes);
  return rows;
}

/// Each material's list is filled up with lines that are never chosen.
void add_line_tables(TableBuffer& buffer, const std::vector<Material>& materials,
                     const ChargedLimits& limits, const OctaveGrid& grid,
                     shared::ChargedSetup& setup) {
  std::vector<std::vector<ImpactLine>> all;
  for (const Material& material : materials) {
    all.push_back(lines_of(material, limits));
    setup.lines = std::max(setup.lines, static_cast<int>(all.back().size()));
  }
  if (setup.lines == 0) return;
  std::vector<float> energies;
  std::vector<float> shares;
  for (std::vector<ImpactLine>& lines : all) {
    lines.resize(setup.lines, {.energy = highest_energy, .binding_energy = highest_energy});
    for (const ImpactLine& line : lines) energies.push_back(static_cast<float>(line.energy));
    for (int bin = 0; bin < grid.bins(); ++bin) {
      std::vector<double> sums{0};
      for (const ImpactLine& line : lines)
        sums.push_back(sums.back() + line.rate(grid.node(bin + 1)));
      for (int line = 0; line < setup.lines; ++line)
        shares.push_back(sums.back() > 0 ? static_cast<float>(sums[line] / sums.back()) : 1);
    }
  }
  setup.line_energies = buffer.add_words(energies);
  setup.line_shares = buffer.add_words(shares);
}

}  // namespace

std::vector<ChargedRows> make_charged_rows(const std::vector<Material>& materials,
                                           const ChargedLimits& limits) {
  const ChargedGrids grids = grids_for(limits);
  std::vector<ChargedRows> each(materials.size());
  parallel_ranges(materials.size(), 1, [&](std::size_t number, std::size_t /*end*/) {
    each[number] = charged_rows(materials[number], grids, limits, limits.thickness[number]);
  });
  return each;
}

ChargedTables add_charged_tables(TableBuffer& buffer, const std::vector<Material>& materials,
                                 const ChargedLimits& limits,
                                 const std::vector<ChargedRows>& each) {
  const ChargedGrids grids = grids_for(limits);
  const auto joined = [&]<class Row>(std::vector<Row> ChargedRows::*field) {
    std::vector<Row> all;
    for (const ChargedRows& rows : each) append(all, rows.*field);
    return all;
  };
  ChargedTables tables;
  const int threshold_bin = std::min(grids.rates.bin_of(limits.threshold), grids.rates.bins() - 1);
  for (const ChargedRows& rows : each)
    tables.threshold_steps.push_back(rows.rates[threshold_bin].step);
  tables.setup = {.threshold = static_cast<float>(limits.threshold),
                  .cutoff = static_cast<float>(limits.cutoff),
                  .first_bin = grids.rates.first_bin(),
                  .bins = grids.rates.bins(),
                  .first_row = grids.shapes.first_bin(),
                  .rows = grids.shapes.bins() + 1,
                  .rates = buffer.add_records(joined(&ChargedRows::rates)),
                  .shares = buffer.add_records(joined(&ChargedRows::shares)),
                  .deflections = buffer.add_records(joined(&ChargedRows::deflections)),
                  .bremsstrahlung = buffer.add_words(joined(&ChargedRows::bremsstrahlung))};
  add_line_tables(buffer, materials, limits, grids.rates, tables.setup);
  return tables;
}

}  // namespace clatter
