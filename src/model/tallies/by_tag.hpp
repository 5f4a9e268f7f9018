// A filter by the source, the view or the beamlet that a particle's history came from.
#pragma once

#include <numeric>

#include "model/tallies/place.hpp"
#include "support/findings.hpp"

namespace clatter {

enum class TagKind { source, view, beamlet, slot };
constexpr auto names(TagKind /*tag*/) { return std::array{"source", "view", "beamlet"}; }

/// A sparse tally's columns take turns in so many slots on the device.
inline constexpr std::size_t most_column_slots = 1024;

/// A tag has a field for each kind that some tally asks for, with the slot in its lowest bits.
struct TagLayout {
  std::array<int, 4> bits{};

  [[nodiscard]] int width(TagKind kind) const { return bits[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] int shift(TagKind kind) const {
    return std::accumulate(bits.begin() + static_cast<int>(kind) + 1, bits.end(), 0);
  }
  [[nodiscard]] int placed(TagKind kind, std::size_t index) const {
    return width(kind) > 0 ? static_cast<int>(index << shift(kind)) : 0;
  }
};
TagLayout tag_layout(const Problem& problem);

struct ByTag {
  static constexpr const char* key = "by";

  TagKind kind = TagKind::source;

  static ByTag read(const Value& value) { return {value.choice<TagKind>()}; }
  void check(const Problem& problem, const Findings& findings) const;

  /// Views have their angles, where all sources agree on them. A fixed source is in view 0.
  [[nodiscard]] Coordinate axis(const Problem& problem) const;
};

}  // namespace clatter
