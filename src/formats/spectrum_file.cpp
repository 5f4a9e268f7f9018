#include "formats/spectrum_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/input_stream.hpp"
#include "support/errors.hpp"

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

Spectrum read_spectrum(const std::filesystem::path& path, const SpectrumReading& reading) {
  std::vector<std::string> lines = read_text_lines(path);
  const std::string name = path.string();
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
  if (format_extension(path) == ".spectrum") {
    require_agreement(name, {0}, reading);
    return read_egs_spectrum(lines, name);
  }
  if (format_extension(path) == ".spc") {
    require_agreement(name, {from_ev, SpectrumValues::per_bin}, reading);
    return read_mcgpu_spectrum(Table(lines, name));
  }
  return read_spectrum_table(Table(lines, name), reading);
}

}  // namespace clatter
