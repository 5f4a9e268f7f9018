// The ways in which an engine may do the same work. None of them changes a result's bits,
// except Math.
#pragma once

#include <array>

namespace clatter {

/// How particles lie in memory: float4 records, or an array a field.
enum class Layout { aos, soa };
constexpr auto names(Layout /*tag*/) { return std::array{"aos", "soa"}; }

/// Where particles are between steps: in registers, in global memory, or in local memory.
enum class Schedule { history, event, group };
constexpr auto names(Schedule /*tag*/) { return std::array{"history", "event", "group"}; }

/// How a work-group combines its work-items' sums.
enum class Reduction { tree, subgroup, builtin, atomic };
constexpr auto names(Reduction /*tag*/) {
  return std::array{"tree", "subgroup", "builtin", "atomic"};
}

/// How work-items walk the input of a reduction.
enum class ReductionLoop { strided, chunked, none };
constexpr auto names(ReductionLoop /*tag*/) { return std::array{"strided", "chunked", "none"}; }

enum class Math { portable, fast };
constexpr auto names(Math /*tag*/) { return std::array{"portable", "fast"}; }

}  // namespace clatter
