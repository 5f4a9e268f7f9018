// A source's `energy`: one value, a list of lines, or a spectrum from a file.
#include <fmt/core.h>

#include "deck/sections.hpp"
#include "problem/spectrum.hpp"

namespace clatter {
namespace {

SpectrumBin read_line(const Value& energy, double weight) {
  const double value = read_transported_energy(energy);
  return {value, value, weight};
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

Spectrum read_energy(const Value& energy) {
  if (energy.is_list())
    energy.fail("write several energies as {lines: [[60 keV, 1], [80 keV, 2]]}");
  if (!energy.is_map()) return {read_line(energy, 1)};
  energy.allow({"lines"});
  const Value lines = energy.one_of({"lines"});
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
