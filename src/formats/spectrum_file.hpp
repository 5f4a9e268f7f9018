// Spectra from other programs: EGSnrc's .spectrum, MC-GPU's .spc, SpekCalc's and SpekPy's output,
// and tables of energy and weight.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "formats/table.hpp"
#include "problem/source.hpp"

namespace clatter {

enum class SpectrumValues { lines, per_bin, per_energy };
constexpr auto names(SpectrumValues /*tag*/) {
  return std::array{"lines", "per_bin", "per_energy"};
}

/// What a table may leave unsaid.
struct SpectrumReading {
  std::optional<int> unit;  // of the energies: the power of ten that gives MeV
  std::optional<SpectrumValues> values;
};

/// Sorted by energy, with weights as in the file. Throws InputError, also where the file and
/// `reading` disagree or neither tells what is needed.
Spectrum read_spectrum(const std::filesystem::path& path, const SpectrumReading& reading = {});

// The readers that read_spectrum chooses from.
Spectrum read_egs_spectrum(const std::vector<std::string>& lines, const std::string& name);
Spectrum read_spectrum_table(const Table& table, const SpectrumReading& reading);
/// For two columns, whatever their headings say. `reading` must have both its parts.
Spectrum read_spectrum_columns(const Table& table, std::size_t energy, std::size_t weight,
                               const SpectrumReading& reading);

}  // namespace clatter
