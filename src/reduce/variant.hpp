// The variants of the two-stage reduction, and how a program is specialised for one.
#pragma once

#include <array>
#include <cstddef>

#include "device/device_info.hpp"
#include "device/program_source.hpp"
#include "support/engine_choices.hpp"

namespace clatter {

enum class SumType { float32, float64, uint64 };
constexpr auto names(SumType /*tag*/) { return std::array{"float", "double", "uint64"}; }

inline constexpr std::array<std::size_t, 5> load_widths{1, 2, 4, 8, 16};

/// Throws InputError for any other.
void require_load_width(std::size_t width);

struct ReductionVariant {
  SumType type = SumType::uint64;
  Reduction reduction = Reduction::tree;
  ReductionLoop loop = ReductionLoop::strided;
  std::size_t work_group_size = 1;
  std::size_t vector_width = 1;  // one of load_widths
  auto operator<=>(const ReductionVariant&) const = default;
};

bool supports(const DeviceInfo& device, Reduction reduction);
bool supports(const DeviceInfo& device, SumType type);

/// Adds what kernels/reduce/combine.cl needs: SUM_TYPE, WORK_GROUP_SIZE, REDUCTION and the version
/// of the language. Throws InputError for a choice that the device lacks.
void define_reduction(ProgramSource& source, const DeviceInfo& device, Reduction reduction,
                      std::size_t work_group_size, SumType type = SumType::uint64);

/// The same, with what kernels/reduce/walk.cl needs.
void define_reduction(ProgramSource& source, const DeviceInfo& device,
                      const ReductionVariant& variant);

/// The groups that share a range, and the most vectors that one of their work-items reads.
struct Team {
  std::size_t groups = 1;
  std::size_t steps = 1;
};

/// The team that gives a work-item `elements_per_item` of `count` elements, rounded up to whole
/// vectors. Under the loop `none` it always gets one vector.
Team team_for(const ReductionVariant& variant, std::size_t count, std::size_t elements_per_item);

}  // namespace clatter
