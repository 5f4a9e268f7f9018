#include "model/tallies/by_tag.hpp"

#include <bit>
#include <numbers>

#include "model/problem.hpp"

namespace clatter {
namespace {

std::uint32_t most_views(const Problem& problem) {
  std::uint32_t views = 0;
  for (const Source& source : problem.sources) {
    if (source.rotation) views = std::max(views, source.rotation->views);
  }
  return views;
}

}  // namespace

TagLayout tag_layout(const Problem& problem) {
  TagLayout layout;
  for (const Tally& tally : problem.tallies) {
    for (const Filter& filter : tally.filters) {
      const ByTag* const by = std::get_if<ByTag>(&filter);
      if (by) (by->kind == TagKind::source ? layout.sources : layout.views) = true;
    }
  }
  if (layout.views) layout.view_bits = std::bit_width(std::max(most_views(problem), 1U) - 1);
  return layout;
}

void ByTag::check(const Problem& problem, const Scoring& /*scoring*/,
                  const Findings& findings) const {
  if (kind == TagKind::source) {
    if (problem.sources.size() << tag_layout(problem).view_bits <= std::size_t{1} << 31) return;
    findings.refuse("sources times views are past the limit of 2^31; tally by only one of them");
  }
  const auto continuous = [](const Source& source) {
    return source.rotation && source.rotation->views == 0;
  };
  if (most_views(problem) == 0 || std::ranges::any_of(problem.sources, continuous)) {
    findings.refuse(
        "this needs a source with `rotation`, and `views` in each rotation, as in `views: 36`");
  }
}

Coordinate ByTag::axis(const Problem& problem) const {
  if (kind == TagKind::source) return numbered_axis("source", problem.sources.size());
  Coordinate views = numbered_axis("view", most_views(problem));
  const Rotation* first = nullptr;
  for (const Source& source : problem.sources) {
    if (!source.rotation) continue;
    const Rotation& own = *source.rotation;
    if (!first) first = &own;
    if (own.from != first->from || own.to != first->to || own.views != first->views) return views;
  }
  if (!first) return views;
  Column& angles = views.columns.emplace_back(Column{"angle", "deg"});
  for (const Turn& turn : first->turns(views.size)) {
    angles.values.push_back(std::round(turn.angle * 180e9 / std::numbers::pi) / 1e9);
  }
  return views;
}

void ByTag::pack(PlanBuilder& builder, const Problem& problem, int stride,
                 shared::FilterPlan& plan) const {
  const int view_bits = tag_layout(problem).view_bits;
  builder.features.tags = true;
  plan.tag_shift = kind == TagKind::source ? view_bits : 0;
  plan.tag_mask = kind == TagKind::source ? -1 : (1 << view_bits) - 1;
  plan.tag_stride = stride;
}

}  // namespace clatter
