// A spectrum as a plain table: energy and weight, or the two edges of a bin and its weight.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/tables/spectrum_file.hpp"
#include "support/units.hpp"

namespace clatter {
namespace {

const std::vector<std::string> energy_units{"kev", "mev", "ev"};

struct SpectrumColumns {
  std::size_t low = 0;
  std::size_t high = 0;  // the same as `low` where a row has one energy
  std::size_t weight = 1;
};

bool names_weight(const Table& table, std::size_t column) {
  return table
      .heading_word(column, {"weight", "weights", "fluence", "flux", "photons", "counts", "count",
                             "intensity", "probability", "yield", "n", "spectrum"})
      .has_value();
}

bool names_energy(const Table& table, std::size_t column) {
  return table.heading_word(column, {"energy", "e", "kev", "mev", "ev"}) &&
         !names_weight(table, column);
}

bool bins_adjoin(const Table& table, std::size_t low, std::size_t high) {
  for (std::size_t row = 1; row < table.rows(); ++row) {
    if (table.number(row, low) != table.number(row - 1, high)) return false;
  }
  return true;
}

SpectrumColumns spectrum_columns(const Table& table) {
  std::vector<std::size_t> all = table.numeric_columns();
  if (all.size() > 2) {
    std::erase_if(all, [&](std::size_t column) {
      return table.heading_word(column, {"error", "stderr", "uncertainty", "sigma"});
    });
  }
  if (all.size() == 2) {
    const bool swapped = names_energy(table, all[1]) && !names_energy(table, all[0]) &&
                         (names_weight(table, all[0]) || !table.heading_word(all[1], {"per", "1"}));
    return {all[swapped], all[swapped], all[!swapped]};
  }
  std::vector<std::size_t> energies;
  std::vector<std::size_t> weights;
  for (const std::size_t column : all) {
    if (names_energy(table, column)) energies.push_back(column);
    if (names_weight(table, column)) weights.push_back(column);
  }
  if (weights.size() == 1 && (energies.size() == 1 || energies.size() == 2)) {
    if (table.number(0, energies.front()) > table.number(0, energies.back()))
      std::ranges::reverse(energies);
    return {energies.front(), energies.back(), weights[0]};
  }
  if (all.size() == 3 && bins_adjoin(table, all[0], all[1])) return {all[0], all[1], all[2]};
  table.fail(fmt::format(
      "cannot tell energy and weight among its {} columns of numbers; keep those two, or head them "
      "\"energy\" and \"weight\"",
      all.size()));
}

int spectrum_unit(const Table& table, std::size_t column, std::optional<int> given) {
  const std::optional<std::string> word = table.heading_word(column, energy_units);
  const std::optional<int> own = word ? unit_exponent(*word, Dimension::energy) : std::nullopt;
  if (own && given && own != given) {
    table.fail("its heading names another unit than the deck's `unit`; correct one of them");
  }
  if (!own && !given) {
    table.fail(
        "it does not give the unit of its energies; add `unit: keV` (or MeV, eV) beside "
        "`spectrum`, or a heading such as \"energy (keV)\"");
  }
  return own ? *own : *given;
}

std::optional<SpectrumValues> values_by_heading(const Table& table, std::size_t column) {
  // In "photons per keV", "1/keV" or "keV^-1".
  if (table.heading_word(column, energy_units)) return SpectrumValues::per_energy;
  if (table.heading_word(column, {"bin"})) return SpectrumValues::per_bin;
  return std::nullopt;
}

/// Rising by energy, each as a line or between its two edges.
Spectrum spectrum_rows(const Table& table, const SpectrumColumns& columns, int unit) {
  Spectrum rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const SpectrumBin bin{table.number(row, columns.low, unit),
                          table.number(row, columns.high, unit), table.number(row, columns.weight)};
    if (bin.low < 0 || bin.weight < 0)
      table.fail(row, "an energy or a weight is negative; mend it");
    if (columns.low != columns.high && bin.high <= bin.low) {
      table.fail(row, "a bin's upper edge must lie above its lower edge");
    }
    rows.push_back(bin);
  }
  std::ranges::stable_sort(rows, {}, &SpectrumBin::low);
  return rows;
}

/// Where in its bin a row's one energy lies.
enum class EnergyMark { center, lower_edge, upper_edge };

void widen_to_bins(const Table& table, Spectrum& rows, EnergyMark mark) {
  if (rows.size() < 2) table.fail("one row makes no bins; add `values: lines` beside `spectrum`");
  // A row beyond each end gives the outer bins the width of their neighbours.
  std::vector<double> at{2 * rows[0].low - rows[1].low};
  for (const SpectrumBin& row : rows) {
    if (at.size() > 1 && row.low == at.back()) {
      table.fail(fmt::format("two rows are at {}; keep one", energy_text(row.low)));
    }
    at.push_back(row.low);
  }
  at.push_back(2 * at.back() - at[at.size() - 2]);
  const auto edge = [&](std::size_t i) {
    return mark == EnergyMark::center ? (at[i] + at[i + 1]) / 2
                                      : at[mark == EnergyMark::lower_edge ? i + 1 : i];
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].low = std::max(edge(i), 0.0);
    rows[i].high = edge(i + 1);
  }
}

Spectrum weighted_by(SpectrumValues values, Spectrum bins) {
  for (SpectrumBin& bin : bins) {
    if (values == SpectrumValues::per_energy) bin.weight *= bin.high - bin.low;
  }
  return bins;
}

/// Weights per bin and per energy are the same where the bins are equal.
bool equal_bins(const Spectrum& bins) {
  const double width = bins[0].high - bins[0].low;
  return std::ranges::all_of(bins, [&](const SpectrumBin& bin) {
    return std::abs(bin.high - bin.low - width) <= 0.01 * width;
  });
}

bool even_steps(const Spectrum& rows) {
  constexpr std::size_t too_many_for_lines = 8;
  Spectrum steps;
  for (std::size_t i = 1; i < rows.size(); ++i) steps.push_back({rows[i - 1].low, rows[i].low});
  return rows.size() >= too_many_for_lines && equal_bins(steps);
}

}  // namespace

Spectrum read_spectrum_columns(const Table& table, std::size_t energy, std::size_t weight,
                               const SpectrumReading& reading) {
  Spectrum rows = spectrum_rows(table, {energy, energy, weight}, reading.unit.value());
  if (reading.values == SpectrumValues::lines) return rows;
  widen_to_bins(table, rows,
                table.heading_word(energy, {"low", "lower", "min", "from"}) ? EnergyMark::lower_edge
                : table.heading_word(energy, {"high", "upper", "max", "top"})
                    ? EnergyMark::upper_edge
                    : EnergyMark::center);
  return weighted_by(reading.values.value(), rows);
}

Spectrum read_spectrum_table(const Table& table, const SpectrumReading& reading) {
  const SpectrumColumns columns = spectrum_columns(table);
  const int unit = spectrum_unit(table, columns.low, reading.unit);
  const bool has_edges = columns.low != columns.high;
  const Spectrum rows = spectrum_rows(table, columns, unit);
  std::optional<SpectrumValues> values =
      reading.values ? reading.values : values_by_heading(table, columns.weight);
  if (!values && (has_edges ? equal_bins(rows) : even_steps(rows)))
    values = SpectrumValues::per_bin;
  if (!values || (has_edges && values == SpectrumValues::lines)) {
    table.fail(fmt::format(
        "it does not say what its weights are; beside `spectrum`, give {}`values: per_bin` or "
        "`values: per_energy`",
        has_edges ? "" : "`values: lines`, "));
  }
  if (!has_edges) return read_spectrum_columns(table, columns.low, columns.weight, {unit, values});
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].low >= rows[i - 1].high * (1 - 1e-9)) continue;
    table.fail(fmt::format("two bins overlap at {}; mend their edges", energy_text(rows[i].low)));
  }
  return weighted_by(*values, rows);
}

}  // namespace clatter
