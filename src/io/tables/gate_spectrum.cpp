// GATE's user spectrum: a row of the mode and the lowest energy, then rows of an energy in MeV and
// a weight. Mode 1 is lines, 2 a histogram by upper edges, and 3 is linear between the rows.
#include <array>

#include "io/tables/spectrum_file.hpp"

namespace clatter {
namespace {

bool opens_with_mode(const Table& table) {
  if (table.rows() < 2 || table.numeric_columns() != std::vector<std::size_t>{0, 1}) return false;
  const double mode = table.number(0, 0);
  return mode == 1 || mode == 2 || mode == 3;
}

}  // namespace

bool looks_like_gate_spectrum(const Table& table) {
  if (!opens_with_mode(table)) return false;
  const double first = table.number(1, 0);
  if (first > table.number(0, 0) || first < table.number(0, 1)) return false;
  // A plain table may fall, but then it does so throughout.
  for (std::size_t row = 2; row < table.rows(); ++row) {
    if (table.number(row, 0) > table.number(row - 1, 0)) return true;
  }
  return false;
}

Spectrum read_gate_spectrum(const Table& table, const SpectrumReading& reading,
                            Observer& observer) {
  if (!opens_with_mode(table)) {
    table.fail(
        0,
        "a GATE spectrum has two columns, and opens with its mode (1, 2 or 3) and lowest energy");
  }
  if (reading.unit.value_or(0) != 0) {
    table.fail(
        "a GATE spectrum is in MeV; remove `unit`, or for a plain table add `format: table`");
  }
  constexpr std::array meanings{RowMeaning::lines, RowMeaning::per_energy,
                                RowMeaning::interpolated};
  const RowMeaning meaning = meanings[static_cast<std::size_t>(table.number(0, 0)) - 1];
  const bool lines = meaning == RowMeaning::lines;
  if (reading.values &&
      reading.values != (lines ? SpectrumValues::lines : SpectrumValues::per_energy)) {
    observer.warn("GATE's mode settles what the weights are, so `values` is ignored; remove it");
  }

  Spectrum spectrum;
  for (std::size_t row = meaning == RowMeaning::interpolated ? 2 : 1; row < table.rows(); ++row) {
    const double low = row == 1 ? table.number(0, 1) : table.number(row - 1, 0);
    const double high = table.number(row, 0);
    if (std::min({low, high, table.number(row - 1, 1), table.number(row, 1)}) < 0) {
      table.fail(row, "an energy or a weight is negative; mend it");
    }
    if (!lines && high < low) table.fail(row, "the energies must rise from row to row");
    spectrum.push_back(row_bin(meaning, low, high, table.number(row - 1, 1), table.number(row, 1)));
  }
  std::ranges::stable_sort(spectrum, {}, &SpectrumBin::low);
  return spectrum;
}

}  // namespace clatter
