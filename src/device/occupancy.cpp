#include "device/occupancy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace clatter {
namespace {

/// The number in "... 12 bytes spill stores", given the words after it.
std::optional<std::uint64_t> count_before(std::string_view text, std::string_view words) {
  const std::size_t end = text.find(words);
  if (end == std::string_view::npos || end == 0) return std::nullopt;
  const std::size_t start = text.find_last_not_of("0123456789", end - 1) + 1;
  return parse_count(text.substr(start, end - start));
}

struct Multiprocessor {
  std::size_t capability, warps, groups, local_kibibytes;
};

/// From the CUDA programming guide's table of compute capabilities.
constexpr std::array<Multiprocessor, 8> multiprocessors{{{61, 64, 32, 96},
                                                         {70, 64, 32, 96},
                                                         {75, 32, 16, 64},
                                                         {80, 64, 32, 164},
                                                         {86, 48, 16, 100},
                                                         {89, 48, 24, 100},
                                                         {90, 64, 32, 228},
                                                         {100, 64, 32, 228}}};

std::size_t rounded_up(std::size_t count, std::size_t unit) {
  return (count + unit - 1) / unit * unit;
}

}  // namespace

std::optional<RegisterUse> register_use(std::string_view log, std::string_view kernel) {
  const std::string heading = fmt::format("Function properties for {}\n", kernel);
  const std::size_t start = log.find(heading);
  if (start == std::string_view::npos) return std::nullopt;
  log = log.substr(start, log.find("Compiling entry function", start) - start);
  const auto registers = count_before(log, " registers");
  if (!registers) return std::nullopt;
  return RegisterUse{*registers, count_before(log, " bytes spill stores").value_or(0)};
}

std::optional<double> occupancy(const DeviceInfo& device, const GroupNeeds& needs) {
  const auto* unit =
      std::ranges::find(multiprocessors, device.compute_capability, &Multiprocessor::capability);
  if (unit == multiprocessors.end() || needs.registers == 0) return std::nullopt;
  const std::size_t warps = rounded_up(needs.work_items, 32) / 32;
  // Each quarter of the unit has 16384 registers, and gives them to a warp 256 at a time.
  const std::size_t warps_by_registers = 4 * (16384 / rounded_up(32 * needs.registers, 256));
  const std::size_t local = unit->capability >= 80 ? rounded_up(needs.local_bytes + 1024, 128)
                                                   : rounded_up(needs.local_bytes + 1, 256);
  const std::size_t groups =
      std::min({unit->groups, unit->warps / warps, warps_by_registers / warps,
                1024 * unit->local_kibibytes / local});
  return static_cast<double>(groups * warps) / static_cast<double>(unit->warps);
}

}  // namespace clatter
