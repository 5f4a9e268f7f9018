// A filter by the source or the view that a particle's history came from.
#pragma once

#include "model/tallies/place.hpp"

namespace clatter {

enum class TagKind { source, view };
constexpr auto names(TagKind /*tag*/) { return std::array{"source", "view"}; }

/// A tag has the view in its lowest bits and the source above them, each only if a tally asks.
struct TagLayout {
  bool sources = false;
  bool views = false;
  int view_bits = 0;
};
TagLayout tag_layout(const Problem& problem);

struct ByTag {
  static constexpr const char* key = "by";

  TagKind kind = TagKind::source;

  static ByTag read(const Value& value) { return {value.choice<TagKind>()}; }
  void check(const Problem& problem, const Scoring& scoring, const Findings& findings) const;

  /// Views have their angles, where all sources agree on them. A fixed source is in view 0.
  [[nodiscard]] Coordinate axis(const Problem& problem) const;
  void pack(PlanBuilder& builder, const Problem& problem, int stride,
            shared::FilterPlan& plan) const;
};

}  // namespace clatter
