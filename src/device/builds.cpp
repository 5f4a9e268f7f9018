#include "device/builds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <iostream>
#include <set>
#include "device/opencl.hpp"
#include "device/program.hpp"
#include "device/program_cache.hpp"
#include "support/parallel.hpp"
#include "support/process.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::string& build_helper() {
  static std::string program;
  return program;
}

void build_here(const Device& device, const Build& build) {
  const std::unique_ptr<Device> queue = device.fork();
  const Program program(*queue, build.source);
  if (!is_pocl(device.info())) return;
  for (const std::string& name : build.kernels)
    UntypedKernel(program, name).run_on_zeros(build.argument_bytes, build.group_size);
  // It has the binary in its own cache. This entry only says so.
  store_program(program_key(device.info(), build.source), {});
}

void build_in_helper(const Device& device, const Build& build) {
  run_process(
      {build_helper(), std::string(build_helper_flag), std::to_string(device.info().index),
       build.source.options(), fmt::format("{}", fmt::join(build.kernels, " ")),
       fmt::format("{}", fmt::join(build.argument_bytes, " ")), std::to_string(build.group_size)},
      build.source.text());
}

/// Drops repeats and those that are built, and puts the longest first.
void keep_unbuilt(const Device& device, std::vector<Build>& builds) {
  std::set<std::string> seen;
  std::erase_if(builds, [&](const Build& build) {
    const std::string key = program_key(device.info(), build.source);
    if (!seen.insert(key).second || is_stored(key)) return true;
    SharedByQueues& shared = *device.handles().shared;
    const std::scoped_lock lock(shared.mutex);
    return shared.programs.contains(key);
  });
  std::ranges::stable_sort(builds, std::greater{}, &Build::seconds);
}

}  // namespace

void build_ahead(const Device& device, std::vector<Build> builds, Observer& observer) {
  if (device.info().kind == DeviceKind::other) return;  // a simulator has one thread
  keep_unbuilt(device, builds);
  if (builds.empty()) return;
  const bool one_a_process = is_pocl(device.info());
  const std::size_t workers =
      one_a_process && build_helper().empty() ? 1 : std::min(builds.size(), host_threads());

  std::mutex mutex;
  std::size_t taken = 0;
  std::vector<bool> done(builds.size());
  std::vector<Stopwatch> clocks(builds.size());
  double guessed = 1;  // for those that are done, with a start that steadies the ratio
  double spent = 1;
  const auto tell = [&] {
    double left = 0;
    double longest = 0;
    for (std::size_t i = 0; i < builds.size(); ++i) {
      const double own = done[i] ? 0
                                 : std::max(0.1, builds[i].seconds * spent / guessed -
                                                     (i < taken ? clocks[i].seconds() : 0));
      left += own;
      longest = std::max(longest, own);
    }
    if (left == 0) return;
    observer.begin(fmt::format("Compiling program {} of {}, which happens once for this device",
                               std::ranges::count(done, true) + 1, builds.size()),
                   std::max(longest, left / workers));
  };
  const auto work = [&](bool here) {
    for (std::unique_lock lock(mutex); taken < builds.size(); tell()) {
      const std::size_t own = taken++;
      clocks[own] = {};
      lock.unlock();
      try {
        (here ? build_here : build_in_helper)(device, builds[own]);
      } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it comes again
      }
      lock.lock();
      done[own] = true;
      guessed += builds[own].seconds;
      spent += clocks[own].seconds();
    }
  };
  tell();
  std::vector<std::future<void>> others;
  while (others.size() + 1 < workers)
    others.push_back(std::async(std::launch::async, work, !one_a_process));
  work(true);
}

void set_build_helper(std::string program) { build_helper() = std::move(program); }

void build_for_parent(const std::vector<std::string>& arguments) {
  Build build{{{std::istreambuf_iterator<char>(std::cin), {}}, arguments.at(1)}};
  for (const std::string_view kernel : split_words(arguments.at(2), " "))
    build.kernels.emplace_back(kernel);
  for (const std::string_view bytes : split_words(arguments.at(3), " "))
    build.argument_bytes.push_back(parse_count(bytes).value());
  build.group_size = parse_count(arguments.at(4)).value();
  build_here(Device(arguments.at(0)), build);
}

}  // namespace clatter
