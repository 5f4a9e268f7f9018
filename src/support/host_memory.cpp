#include "support/host_memory.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace clatter {
namespace {

constexpr double no_limit = std::numeric_limits<double>::infinity();

/// The number after a word, or the first in the file for an empty one.
double figure_in(const std::filesystem::path& path, const std::string& word, double otherwise) {
  std::ifstream file(path);
  for (std::string read; read != word && file >> read;) continue;
  double figure = 0;
  return file >> figure ? figure : otherwise;
}

/// Slurm and containers set this on the process's control group or on one above it.
double control_group_limit() {
  double limit = figure_in("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", no_limit);
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::")) continue;
    std::filesystem::path folder = "/sys/fs/cgroup";
    for (const auto& part : std::filesystem::path(line.substr(3))) {
      folder /= part.relative_path();
      limit = std::min(limit, figure_in(folder / "memory.max", "", no_limit));
    }
  }
  return limit;
}

}  // namespace

double available_host_bytes() {
  const auto own = [](const char* name) { return 1024 * figure_in("/proc/self/status", name, 0); };
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  return std::min({1024 * figure_in("/proc/meminfo", "MemAvailable:", no_limit),
                   control_group_limit() - own("VmRSS:"),
                   static_cast<double>(addresses.rlim_cur) - own("VmSize:")});
}

}  // namespace clatter
