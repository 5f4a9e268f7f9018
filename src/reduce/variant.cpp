#include "reduce/variant.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/names.hpp"

namespace clatter {

void require_load_width(std::size_t width) {
  if (std::ranges::count(load_widths, width) == 0) {
    throw InputError(fmt::format("a vector's width is 1, 2, 4, 8 or 16, not {}", width));
  }
}

bool supports(const DeviceInfo& device, Reduction reduction) {
  switch (reduction) {
    case Reduction::subgroup:
      return device.subgroups;
    case Reduction::builtin:
      return device.group_functions;
    case Reduction::atomic:
    case Reduction::tree:
      break;
  }
  return true;
}

bool supports(const DeviceInfo& device, SumType type) {
  return type != SumType::float64 || (device.doubles && device.atomics_64);
}

void define_reduction(ProgramSource& source, const DeviceInfo& device, Reduction reduction,
                      std::size_t work_group_size, SumType type) {
  if (!supports(device, reduction)) {
    throw InputError(fmt::format("{} lacks the {} reduction; tree works on every device",
                                 device.name, name_of(reduction)));
  }
  if (!supports(device, type)) {
    throw InputError(fmt::format("{} lacks double precision; use float", device.name));
  }
  if (work_group_size == 0 || work_group_size > device.max_work_group_size) {
    throw InputError(fmt::format("a work-group on {} has 1 to {} work-items, not {}", device.name,
                                 device.max_work_group_size, work_group_size));
  }
  source.define("SUM_TYPE", type == SumType::uint64 ? "ulong" : name_of(type))
      .define("WORK_GROUP_SIZE", work_group_size)
      .define("REDUCTION", static_cast<int>(reduction));
  if (reduction == Reduction::subgroup && device.nvidia) {
    source.define("SUBGROUPS_THROUGH_PTX", 1);
  } else if (reduction == Reduction::subgroup || reduction == Reduction::builtin) {
    source.option("-cl-std=" + device.newest_language);
  }
}

void define_reduction(ProgramSource& source, const DeviceInfo& device,
                      const ReductionVariant& variant) {
  require_load_width(variant.vector_width);
  define_reduction(source, device, variant.reduction, variant.work_group_size, variant.type);
  source.define("REDUCTION_LOOP", static_cast<int>(variant.loop))
      .define("SUM_WIDTH", variant.vector_width);
  if (device.nvidia) source.define("ATOMICS_THROUGH_PTX", 1);
}

Team team_for(const ReductionVariant& variant, std::size_t count, std::size_t elements_per_item) {
  const auto parts = [](std::size_t whole, std::size_t part) {
    return std::max<std::size_t>(1, (whole + part - 1) / part);
  };
  const std::size_t steps = variant.loop == ReductionLoop::none
                                ? 1
                                : parts(std::min(elements_per_item, count), variant.vector_width);
  return {parts(count, steps * variant.vector_width * variant.work_group_size), steps};
}

}  // namespace clatter
