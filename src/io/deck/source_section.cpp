// `source`: one source or a list of them.
#include <fmt/core.h>

#include "io/deck/sections.hpp"
#include "model/limits.hpp"

namespace clatter {

std::vector<Source> read_sources(const Value& section, const Geometry& geometry,
                                 Strength& strength) {
  const std::vector<Value> entries = section.is_list() ? section.items() : std::vector{section};
  if (entries.size() > max_sources) {
    section.fail(fmt::format("past the limit of {} sources; use `rotation` or a volume source",
                             max_sources));
  }
  std::vector<Source> sources;
  SpectrumFiles spectra;
  double total = 0;
  std::size_t bins = 0;
  for (const Value& entry : entries) {
    if (is_linac(entry) != is_linac(entries[0]))
      entry.fail("monitor units and weights do not mix; run a linac in a deck of its own");
    Source& source =
        sources.emplace_back(is_linac(entry) ? read_linac(entry, geometry, strength)
                                             : read_source(entry, geometry, {"energy"}));
    if (!is_linac(entry)) source.spectrum = read_energy(entry.at("energy", "60 keV"), spectra);
    total += source.weight;
    bins += source.spectrum.size();
    if (bins > max_spectrum_bins) {
      entry.fail(fmt::format("the spectra are past the limit of {} bins in all; use wider bins",
                             max_spectrum_bins));
    }
  }
  for (Source& source : sources) source.weight = total > 0 ? source.weight / total : 0;
  return sources;
}

}  // namespace clatter
