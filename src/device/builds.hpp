// Builds programs side by side, before they are needed.
#pragma once

#include <string>
#include <vector>
#include "device/device.hpp"
#include "device/program_source.hpp"
#include "support/observer.hpp"

namespace clatter {

struct Build {
  ProgramSource source;
  double seconds = 1.5;  // a guess
  /// PoCL compiles a kernel at its first launch. These get one on zeros, which must be harmless.
  std::vector<std::string> kernels;
  std::vector<std::size_t> argument_bytes;
  std::size_t group_size = 1;
};

/// Builds those that this device has not built before, on all cores, and tells the observer how far
/// it is. A failure is left for Program to report.
void build_ahead(const Device& device, std::vector<Build> builds, Observer& observer);

// PoCL compiles one kernel at a time in each process. So other processes build the rest, into its
// cache. They are started with this argument first.
inline constexpr std::string_view build_helper_flag = "--build-for-parent";

/// Names a program that passes such arguments to `build_for_parent`. Without one, PoCL builds in
/// turn.
void set_build_helper(std::string program);

/// The source is on standard input.
void build_for_parent(const std::vector<std::string>& arguments);

}  // namespace clatter
