// The images of a scan, from one detector or from a fine one for primaries and a coarse one for
// scatter.
#pragma once

#include "result/result.hpp"
#include "support/observer.hpp"

namespace clatter {

enum class Projection { line_integrals, primary_line_integrals, total, primary, scatter };
constexpr auto names(Projection /*tag*/) {
  return std::array{"line-integrals", "primary-line-integrals", "total", "primary", "scatter"};
}

/// Whether its axes are just scatter, v and u, perhaps after view.
bool holds_images(const Array& tally);

/// For a detector of only primaries, the result's detector of only scatter with the same face, if
/// there is one.
const Array* scatter_beside(const Result& result, const Array& tally);

/// As [view][v][u], in the tally's pixels. `scatter` may be null, and is interpolated. A line
/// integral is 0 outside the field, and 20 where nothing arrived. Throws InputError where the
/// tallies lack what it needs.
Values projections(const Array& tally, const Array* scatter, Projection kind,
                   Observer& observer = nobody());

}  // namespace clatter
