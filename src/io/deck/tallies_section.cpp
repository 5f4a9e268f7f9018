// `tallies`. Each type reads its own keys, in model/tallies.
#include <fmt/core.h>

#include "io/deck/sections.hpp"
#include "model/limits.hpp"

namespace clatter {

std::vector<Tally> read_tallies(const Value& section, const Geometry& geometry,
                                MaterialLibrary& library) {
  if (section.is_map() && section.entries().size() > max_tallies) {
    section.fail(fmt::format("past the limit of {} tallies; join some in one mesh", max_tallies));
  }
  std::vector<Tally> tallies;
  for (const Value& entry : section.entries()) {
    Tally& tally = tallies.emplace_back(read_tally(entry, geometry));
    if (const std::optional<Value> medium = entry.find("medium")) {
      const Substance substance = library.read(*medium);
      tally.medium = library.materials()[substance.material];
    }
  }
  return tallies;
}

}  // namespace clatter
