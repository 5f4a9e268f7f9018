// Sums of arrays on a device, by one variant of the two-stage reduction.
#pragma once

#include <array>
#include <cstdint>

#include "device/program.hpp"
#include "reduce/variant.hpp"

namespace clatter {

template <class Value>
inline constexpr SumType sum_type_of = std::is_same_v<Value, float>    ? SumType::float32
                                       : std::is_same_v<Value, double> ? SumType::float64
                                                                       : SumType::uint64;

/// The elements from `first` up to `end`.
struct IndexRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

/// Consecutive pieces of an array: piece s runs from bounds[s] up to bounds[s + 1], and its sum
/// belongs to total number targets[s].
struct Segments {
  Buffer<std::uint64_t> bounds;
  Buffer<std::uint32_t> targets;
  std::size_t longest = 0;
};

/// Value is float, double or std::uint64_t, as the variant's type says. Calls only queue the work.
template <class Value>
class Reducer {
 public:
  /// Throws InputError for a variant that the device lacks.
  Reducer(const Device& device, const ReductionVariant& variant);

  /// Leaves the sum in total[0].
  void sum(const Buffer<Value>& values, IndexRange range, std::size_t elements_per_item,
           Buffer<Value>& total);

  /// Adds each segment's sum to its total, all in one launch.
  void add_segments(const Buffer<Value>& values, const Segments& segments,
                    std::size_t elements_per_item, Buffer<Value>& totals);

  [[nodiscard]] const ReductionVariant& variant() const { return variant_; }
  [[nodiscard]] KernelResources resources() const { return sum_range_.resources(); }

 private:
  using Index = std::uint64_t;
  const Device* device_;
  ReductionVariant variant_;
  Program program_;
  Kernel<Buffer<Value>, Index, Index, Index, Buffer<Value>> sum_range_;
  Kernel<Buffer<Value>, Buffer<Index>, std::uint32_t, Index, Buffer<std::uint32_t>, Buffer<Value>>
      sum_segments_;
  std::array<Buffer<Value>, 2> partials_;  // a stage reads one and writes the other
};

/// The program that a Reducer runs.
ProgramSource array_source(const DeviceInfo& device, const ReductionVariant& variant);

}  // namespace clatter
