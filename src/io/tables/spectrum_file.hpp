// Spectra from other programs: EGSnrc's .spectrum, MC-GPU's .spc, GATE's, SpekCalc's and SpekPy's
// files, and tables of energy and weight.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "io/tables/table.hpp"
#include "model/sources/source.hpp"

namespace clatter {

enum class SpectrumValues { lines, per_bin, per_energy };
constexpr auto names(SpectrumValues /*tag*/) {
  return std::array{"lines", "per_bin", "per_energy"};
}

/// The two that a file's name and text may not tell apart.
enum class SpectrumFormat { table, gate };
constexpr auto names(SpectrumFormat /*tag*/) { return std::array{"table", "gate"}; }

/// What a table may leave unsaid.
struct SpectrumReading {
  std::optional<int> unit;  // of the energies: the power of ten that gives MeV
  std::optional<SpectrumValues> values;
  std::optional<SpectrumFormat> format;
};

/// Sorted by energy, with weights as in the file. Throws InputError, also where the file and
/// `reading` disagree or neither tells what is needed.
Spectrum read_spectrum(const std::filesystem::path& path, const SpectrumReading& reading = {},
                       Observer& observer = nobody());

// The readers that read_spectrum chooses from.
Spectrum read_egs_spectrum(const std::vector<std::string>& lines, const std::string& name,
                           Observer& observer);

/// Whether its first row is a mode and a lowest energy, and is out of order with the rest.
bool looks_like_gate_spectrum(const Table& table);
Spectrum read_gate_spectrum(const Table& table, const SpectrumReading& reading, Observer& observer);

/// In the order of EGSnrc's modes. In the first two, a row's energy is its bin's upper edge.
enum class RowMeaning { per_bin, per_energy, lines, interpolated };

/// The piece between a row and the one before it.
SpectrumBin row_bin(RowMeaning meaning, double low, double high, double weight_before,
                    double weight);
Spectrum read_spectrum_table(const Table& table, const SpectrumReading& reading);
/// For two columns, whatever their headings say. `reading` must have both its parts.
Spectrum read_spectrum_columns(const Table& table, std::size_t energy, std::size_t weight,
                               const SpectrumReading& reading);

}  // namespace clatter
