// `clatter kernels`: what a deck's kernels need of a device, without running them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/benchmark.hpp"
#include "engine/programs.hpp"
#include "io/deck/deck.hpp"
#include "support/observer.hpp"

namespace clatter {

/// A row for each of a program's kernels. A figure that the driver does not tell is 0.
Rows kernel_rows(const Device& device, const PassProgram& pass, std::size_t work_group_size);

/// Builds the transport programs at each work-group size and describes their kernels. With no sizes
/// it takes the deck's own, else a few usual ones. Unless `folder` is empty, each program's source
/// and options are written there first, for an offline compiler.
Benchmark kernel_report(const Deck& deck, const Device& device, std::vector<std::size_t> sizes,
                        const std::filesystem::path& folder, Observer& observer);

std::string kernels_summary(const Benchmark& benchmark);

}  // namespace clatter
