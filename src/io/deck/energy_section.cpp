// A source's `energy`: one value, a list of lines, or a spectrum from a file.
#include <fmt/format.h>

#include "io/deck/curve_keys.hpp"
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

Spectrum read_tube(const Value& map) {
  map.allow({"voltage", "anode", "angle"});
  const Value voltage = map.at("voltage", "120 kV");
  const Value angle = map.get("angle", "12");
  const Tube tube{map.get("anode", "tungsten").choice<Anode>(),
                  voltage.positive(Dimension::voltage), angle.quantity(Dimension::angle)};
  if (tube.angle < 3 || tube.angle > 45)
    angle.fail("give the anode's angle to the central ray, from 3 to 45 degrees");
  return voltage.blame([&] { return tube_spectrum(tube); });
}

Bowtie read_bowtie(const Value& map, MaterialLibrary& library, Source& source) {
  map.allow({"material", "file", "name", "thickness"});
  const Value table = map.one_of({"file", "thickness"});
  const Curve by_angle = read_curve(table, Dimension::angle, Dimension::length, map.find("name"));
  const Material material = library.read_material(map.at("material", "aluminium"));
  return table.blame([&] {
    return Bowtie::across(std::get<Divergent>(source.emitter), material, by_angle, source.spectrum);
  });
}

}  // namespace

void read_radiation(const Value& entry, ParticleKind particle, SpectrumFiles& known,
                    MaterialLibrary& library, Source& source) {
  const Value energy = entry.at("energy", "60 keV");
  const std::optional<Value> tube = energy.is_map() ? energy.find("tube") : std::nullopt;
  const std::optional<Value> filters = energy.is_map() ? energy.find("filters") : std::nullopt;
  const std::optional<Value> bowtie = entry.find("bowtie");
  if (tube) energy.allow({"tube", "filters"});
  source.spectrum = tube ? read_tube(*tube) : read_energy(energy, known);
  for (SpectrumBin& bin : source.spectrum) bin.particle = particle;
  if (!tube && !filters && !bowtie) return;

  if (particle != ParticleKind::photon) energy.fail("tubes, filters and bowties are for photons");
  if (tube && !filters)
    tube->warn(
        "this is the bare anode's spectrum; add the window to `filters`, as in [[aluminium, 2.5 "
        "mm]]");
  for (const Value& item : filters ? filters->items() : std::vector<Value>{}) {
    const std::vector<Value> pair = item.items(2, "[aluminium, 2.5 mm]");
    source.spectrum = filtered(
        source.spectrum, {library.read_material(pair[0]), pair[1].not_negative(Dimension::length)});
  }
  if (bowtie) source.bowtie = read_bowtie(*bowtie, library, source);
  const double passed = total_weight(source.spectrum);
  if (!(passed > 1e-30))
    energy.fail("nothing passes the filters; check the unit of their thickness");
  if (tube) source.tube_output = passed;
  std::erase_if(source.spectrum,
                [&](const SpectrumBin& bin) { return bin.weight < 1e-10 * passed; });
  normalize_spectrum(source.spectrum, lowest_energy);
}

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
    energy.allow({"machine", "mode", "filters"});
    const Machine machine = read_machine(energy.get("machine", "generic"));
    return machine.modes.at(read_mode_name(energy, machine)).target.spectrum;
  }
  energy.allow({"lines", "spectrum", "tube", "mode", "filters", "unit", "values", "format"});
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
