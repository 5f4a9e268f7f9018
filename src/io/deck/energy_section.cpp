// A source's `energy`: one value, a list of lines, or a spectrum from a file.
#include <fmt/core.h>

#include "io/deck/machine_file.hpp"
#include "io/deck/sections.hpp"
#include "io/tables/spectrum_file.hpp"
#include "model/sources/spectrum.hpp"

namespace clatter {
namespace {

SpectrumBin read_line(const Value& energy, double weight) {
  const double value = read_transported_energy(energy);
  return {value, value, weight};
}

SpectrumReading read_spectrum_keys(const Value& energy) {
  SpectrumReading reading;
  if (const auto unit = energy.find("unit"))
    reading.unit = -3 * static_cast<int>(unit->choice({"MeV", "keV", "eV"}));
  if (const auto values = energy.find("values")) reading.values = values->choice<SpectrumValues>();
  if (const auto format = energy.find("format")) reading.format = format->choice<SpectrumFormat>();
  return reading;
}

Spectrum read_spectrum_file(const Value& file, const SpectrumReading& reading) {
  PlacedObserver observer(file);
  Spectrum spectrum =
      file.read_file([&](const auto& path) { return read_spectrum(path, reading, observer); });

  const double dropped = normalize_spectrum(spectrum, lowest_energy);
  if (spectrum.empty()) {
    file.fail(dropped > 0 ? "all of the spectrum lies under 1 keV; check the unit of its energies"
                          : "no row of the spectrum has any weight; check the file");
  }
  if (top_energy(spectrum) > highest_energy) {
    file.fail(
        fmt::format("the spectrum reaches {}, past the limit of {}; check the unit of its energies",
                    energy_text(top_energy(spectrum)), energy_text(highest_energy)));
  }
  if (dropped > 1e-3) {
    file.warn(
        fmt::format("{:.3g}% of the spectrum lies under 1 keV and is left out; results are per "
                    "particle above that",
                    100 * dropped));
  }
  return spectrum;
}

}  // namespace

double read_transported_energy(const Value& value) {
  const double energy = value.quantity(Dimension::energy);
  if (energy < lowest_energy || energy > highest_energy) {
    value.fail(fmt::format("{} is out of range; give an energy from {} to {}", value.text(),
                           energy_text(lowest_energy), energy_text(highest_energy)));
  }
  return energy;
}

Spectrum read_energy(const Value& energy, SpectrumFiles& known) {
  if (energy.is_list())
    energy.fail("write several energies as {lines: [[60 keV, 1], [80 keV, 2]]}");
  if (!energy.is_map()) return {read_line(energy, 1)};
  if (energy.find("mode")) {
    energy.allow({"machine", "mode"});
    const Machine machine = read_machine(energy.get("machine", "generic"));
    return machine.modes.at(read_mode_name(energy, machine)).target.spectrum;
  }
  energy.allow({"lines", "spectrum", "mode", "unit", "values", "format"});
  const Value lines = energy.one_of({"lines", "spectrum"});
  if (lines.key() == "spectrum") {
    const SpectrumReading reading = read_spectrum_keys(energy);
    Spectrum& kept =
        known[fmt::format("{} {} {} {}", lines.path().string(), reading.unit.value_or(1),
                          reading.values ? name_of(*reading.values) : "",
                          reading.format ? name_of(*reading.format) : "")];
    if (kept.empty()) kept = read_spectrum_file(lines, reading);
    return kept;
  }
  energy.forbid({"unit", "values", "format"}, "this describes a `spectrum` file; remove it");
  Spectrum spectrum;
  for (const Value& line : lines.items()) {
    const std::vector<Value> pair = line.items(2, "[1.173 MeV, 1], an energy and its weight");
    spectrum.push_back(read_line(pair[0], pair[1].not_negative(Dimension::fraction)));
  }
  normalize_spectrum(spectrum, lowest_energy);
  if (spectrum.empty()) lines.fail("no line has any weight; give one a weight above 0");
  return spectrum;
}

}  // namespace clatter
