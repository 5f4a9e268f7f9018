// `clatter kernels`: what a deck's kernels need of a device, without running them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/deck/deck.hpp"
#include "device/program.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter {

struct RegisterUse {
  std::uint64_t registers = 0;
  std::uint64_t spilled_bytes = 0;  // stored; a work-item's
};

/// From the log of NVIDIA's compiler. None where the log does not tell.
std::optional<RegisterUse> register_use(std::string_view log, std::string_view kernel);

/// Builds the transport programs at each work-group size and describes their kernels. With no sizes
/// it takes the deck's own, else a few usual ones. Unless `folder` is empty, each program's source
/// and options are written there first, for an offline compiler.
std::string kernel_report(const Deck& deck, const Device& device, std::vector<std::size_t> sizes,
                          const std::filesystem::path& folder, Observer& observer);

}  // namespace clatter
