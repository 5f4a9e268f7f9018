#include "reduce/reducer.hpp"

#include "support/errors.hpp"

namespace clatter {

namespace {

/// One group sums this many partials sooner than a third stage could start.
constexpr std::size_t most_for_one_group = 1 << 15;

}  // namespace

ProgramSource array_source(const DeviceInfo& device, const ReductionVariant& variant) {
  ProgramSource source("reduce/arrays.cl");
  define_reduction(source, device, variant);
  return source;
}

template <class Value>
Reducer<Value>::Reducer(const Device& device, const ReductionVariant& variant)
    : device_(&device),
      variant_(variant),
      program_(device, array_source(device.info(), variant)),
      sum_range_(program_, "sum_range"),
      sum_segments_(program_, "sum_segments") {}

template <class Value>
void Reducer<Value>::sum(const Buffer<Value>& values, IndexRange range,
                         std::size_t elements_per_item, Buffer<Value>& total) {
  const bool atomic = variant_.reduction == Reduction::atomic;
  if (!atomic && variant_.loop == ReductionLoop::none &&
      variant_.work_group_size * variant_.vector_width == 1) {
    throw InputError(
        "a group of one work-item that reads one element reduces nothing; use a larger group or a "
        "loop");
  }
  if (atomic) total.zero();
  const Buffer<Value>* input = &values;
  for (std::size_t stage = 0;; ++stage) {
    const Team team = team_for(variant_, range.end - range.first, elements_per_item);
    const bool last = atomic || team.groups == 1;
    Buffer<Value>& output = last ? total : partials_[stage % 2];
    if (!last && output.size() < team.groups) output = Buffer<Value>(*device_, team.groups);
    sum_range_({team.groups, variant_.work_group_size}, *input, range.first, range.end, team.steps,
               output);
    if (last) return;
    input = &output;
    range = {0, team.groups};
    elements_per_item = team.groups <= most_for_one_group ? team.groups : 16;
  }
}

template <class Value>
void Reducer<Value>::add_segments(const Buffer<Value>& values, const Segments& segments,
                                  std::size_t elements_per_item, Buffer<Value>& totals) {
  const Team team = team_for(variant_, segments.longest, elements_per_item);
  sum_segments_({(segments.bounds.size() - 1) * team.groups, variant_.work_group_size}, values,
                segments.bounds, static_cast<std::uint32_t>(team.groups), team.steps,
                segments.targets, totals);
}

template class Reducer<float>;
template class Reducer<double>;
template class Reducer<std::uint64_t>;

}  // namespace clatter
