#include "io/tables/spectrum_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/input_stream.hpp"

namespace clatter {
namespace {

constexpr int from_kev = -3;
constexpr int from_ev = -6;

/// Rows give a bin's lower edge in eV and its weight. The first negative weight ends the list, and
/// its energy closes the last bin.
Spectrum read_mcgpu_spectrum(const Table& table) {
  Spectrum spectrum;
  for (std::size_t row = 0; table.number(row, 1) >= 0; ++row) {
    if (row + 1 == table.rows()) {
      table.fail(row,
                 "an MC-GPU spectrum ends with a negative weight, so this one is cut short; if it "
                 "is a plain table, name it .txt");
    }
    spectrum.push_back(
        {table.number(row, 0, from_ev), table.number(row + 1, 0, from_ev), table.number(row, 1)});
    if (spectrum.back().low < 0 || spectrum.back().high <= spectrum.back().low) {
      table.fail(row + 1, "the energies must be positive and rise from row to row");
    }
  }
  for (std::size_t row = spectrum.size() + 1; row < table.rows(); ++row) {
    if (table.number(row, 1) <= 0) continue;
    table.fail(spectrum.size(), "this negative weight ends the list, yet more follows; remove one");
  }
  return spectrum;
}

void require_agreement(const std::string& name, const SpectrumReading& own,
                       const SpectrumReading& reading) {
  const bool other_unit = reading.unit && reading.unit != own.unit;
  if (!other_unit && (!reading.values || reading.values == own.values)) return;
  throw InputError(fmt::format("{}: its format settles `{}`; remove that key from the deck", name,
                               other_unit ? "unit" : "values"));
}

}  // namespace

SpectrumBin row_bin(RowMeaning meaning, double low, double high, double weight_before,
                    double weight) {
  const double both = weight_before + weight;
  switch (meaning) {
    case RowMeaning::per_bin:
      return {low, high, weight};
    case RowMeaning::per_energy:
      return {low, high, weight * (high - low)};
    case RowMeaning::lines:
      return {high, high, weight};
    case RowMeaning::interpolated:
      return {low, high, both / 2 * (high - low), both > 0 ? (weight - weight_before) / both : 0};
  }
  return {};
}

Spectrum read_spectrum(const std::filesystem::path& path, const SpectrumReading& reading,
                       Observer& observer) {
  std::vector<std::string> lines = read_text_lines(path);
  const std::string name = path.string();
  if (reading.format == SpectrumFormat::table)
    return read_spectrum_table(Table(lines, name), reading);
  if (reading.format == SpectrumFormat::gate)
    return read_gate_spectrum(Table(lines, name), reading, observer);
  const auto line_with = [&](std::string_view mark) {
    return std::ranges::find_if(
        lines, [&](const std::string& line) { return line.find(mark) != line.npos; });
  };

  // Both give the centres of bins, and photons per keV. SpekPy's third column is a part of its
  // second.
  const auto spekcalc_start = line_with("CALCULATED SPECTRUM");
  if (spekcalc_start != lines.end() || line_with("# file type: exported_spectrum") != lines.end()) {
    const SpectrumReading own{from_kev, SpectrumValues::per_energy};
    require_agreement(name, own, reading);
    if (spekcalc_start != lines.end()) std::fill(lines.begin(), spekcalc_start, "");
    return read_spectrum_columns(Table(lines, name), 0, 1, own);
  }
  if (format_extension(path) == ".spectrum" || format_extension(path) == ".ensrc") {
    require_agreement(name, {0}, reading);
    return read_egs_spectrum(lines, name, observer);
  }
  if (format_extension(path) == ".spc") {
    require_agreement(name, {from_ev, SpectrumValues::per_bin}, reading);
    return read_mcgpu_spectrum(Table(lines, name));
  }
  const Table table(lines, name);
  if (!looks_like_gate_spectrum(table)) return read_spectrum_table(table, reading);
  observer.note(
      "its first row is taken for GATE's mode and lowest energy; if it is data, add `format: "
      "table`");
  return read_gate_spectrum(table, reading, observer);
}

}  // namespace clatter
