#include "bench/reduce_sweep.hpp"

#include <algorithm>

#include "support/names.hpp"

namespace clatter {

namespace {

std::vector<std::size_t> default_group_sizes(const DeviceInfo& device, std::size_t multiple) {
  const bool gpu = device.kind == DeviceKind::gpu;
  std::vector<std::size_t> sizes{usual_variant(device, SumType::float32).work_group_size};
  const std::size_t largest = std::min<std::size_t>(device.max_work_group_size, gpu ? 1024 : 512);
  for (std::size_t size = multiple; size <= largest; size *= gpu ? 2 : 4) {
    if (size != sizes.front()) sizes.push_back(size);
  }
  if (!gpu && multiple > 1) sizes.push_back(1);
  std::ranges::sort(sizes);
  return sizes;
}

}  // namespace

ReductionVariant usual_variant(const DeviceInfo& device, SumType type) {
  const std::size_t words = type == SumType::float32 ? 1 : 2;
  // A GPU's widest load is 16 bytes. A CPU runs a group's work-items one after another, so each
  // had better take a whole cache line.
  if (device.kind == DeviceKind::gpu) {
    return {type, Reduction::tree, ReductionLoop::chunked,
            std::min<std::size_t>(256, device.max_work_group_size), 4 / words};
  }
  return {type, Reduction::tree, ReductionLoop::chunked,
          std::min<std::size_t>(8, device.max_work_group_size), 16 / words};
}

std::vector<ReductionVariant> variants_of(const ReduceSweep& sweep, const DeviceInfo& device,
                                          std::size_t preferred_multiple) {
  const auto given_or = [](const auto& given, const std::decay_t<decltype(given)>& all) {
    return given.empty() ? all : given;
  };
  const auto sizes =
      given_or(sweep.work_group_sizes, default_group_sizes(device, preferred_multiple));
  const auto widths = given_or(sweep.vector_widths, {load_widths.begin(), load_widths.end()});

  std::vector<ReductionVariant> variants;
  for (const SumType type : given_or(sweep.types, all_values<SumType>())) {
    const ReductionVariant usual = usual_variant(device, type);
    for (const Reduction reduction : given_or(sweep.reductions, all_values<Reduction>())) {
      for (const std::size_t size : sizes) {
        for (const std::size_t width : widths) {
          const int departures = (sweep.types.empty() && type != SumType::float32) +
                                 (sweep.reductions.empty() && reduction != usual.reduction) +
                                 (sweep.work_group_sizes.empty() && size != usual.work_group_size) +
                                 (sweep.vector_widths.empty() && width != usual.vector_width);
          if (departures > 1 && !sweep.every_combination) continue;
          for (const ReductionLoop loop : given_or(sweep.loops, all_values<ReductionLoop>())) {
            variants.push_back({type, reduction, loop, size, width});
          }
        }
      }
    }
  }
  return variants;
}

std::vector<std::size_t> default_lengths(const DeviceInfo& device) {
  const bool gpu = device.kind == DeviceKind::gpu;
  std::size_t longest = std::size_t{1} << (gpu ? 28 : 26);
  while (longest * sizeof(double) > device.max_buffer_bytes) longest /= 2;
  std::vector<std::size_t> lengths;
  for (const int power : {10, 14, 17, 20, gpu ? 24 : 23}) {
    if (std::size_t{1} << power < longest) lengths.push_back(std::size_t{1} << power);
  }
  lengths.push_back(longest);
  return lengths;
}

std::vector<std::size_t> default_elements_per_item(const DeviceInfo& device) {
  if (device.kind == DeviceKind::gpu) return {16, 64, 256, 1024};
  return {64, 1024, 65536};
}

Row variant_row(const ReductionVariant& variant) {
  return {{{"type", std::string(name_of(variant.type))},
           {"reduction", std::string(name_of(variant.reduction))},
           {"reduction_loop", std::string(name_of(variant.loop))},
           {"work_group_size", variant.work_group_size},
           {"vector_width", variant.vector_width}}};
}

}  // namespace clatter
