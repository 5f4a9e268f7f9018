#include "model/result.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/errors.hpp"
#include "support/units.hpp"

namespace clatter {

const Array& find_tally(const Result& result, const std::string& name) {
  if (result.tallies.empty()) {
    throw InputError("the result holds only totals; add `tallies` to its deck and run it again");
  }
  std::string known;
  for (const Array& tally : result.tallies) {
    if (name.empty() || tally.name == name) return tally;
    known += (known.empty() ? "" : ", ") + tally.name;
  }
  throw InputError(fmt::format("the result has no tally \"{}\"; choose from: {}", name, known));
}

void select_in_all(std::span<Result> results, const std::vector<std::string>& selections) {
  for (const std::string& selection : selections) {
    const std::size_t equals = selection.find('=');
    const std::string_view axis = trimmed(std::string_view(selection).substr(0, equals));
    bool found = false;
    for (Result& result : results) {
      for (Array& tally : result.tallies) {
        if (equals == std::string::npos || !tally.axis(axis)) continue;
        tally = selected(tally, axis, trimmed(std::string_view(selection).substr(equals + 1)));
        found = true;
      }
    }
    if (found) continue;
    throw InputError(
        fmt::format("--select {}: write AXIS=INDEX for an axis that the tally has, as in source=1",
                    in_quotes(selection)));
  }
}

Array absolute(const Result& result, Array array) {
  if (result.run.scale) multiply(array, *result.run.scale);
  return array;
}

}  // namespace clatter
