#include "cli/bench_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/benchmark_file.hpp"
#include "bench/report.hpp"
#include "cli/interrupts.hpp"
#include "io/hdf5/hdf5.hpp"
#include "reduce/variant.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter::cli {

std::vector<Option> BenchCommand::with_common_options(std::vector<Option> options) {
  options.push_back({"-o,--output", &output_,
                     "Keep every measurement, for `show` and `plot`; replaces an earlier benchmark",
                     "FILE.h5"});
  options.push_back(device_option(&device_));
  return options;
}

void BenchCommand::show_and_keep(const Benchmark& benchmark, Terminal& terminal) const {
  terminal.print(summary(benchmark));
  if (!output_.empty()) write_benchmark(output_, benchmark);
}

// The work has a thread of its own, so that Ctrl-C need not wait for a compiler.
int BenchCommand::run(Terminal& terminal) {
  if (!output_.empty()) hdf5::require_replaceable(output_, benchmark_format);
  std::mutex mutex;
  Benchmark so_far;
  const Interim interim = [&](const Benchmark& newer) {
    const std::scoped_lock lock(mutex);
    if (const std::string rows = news(so_far, newer); !rows.empty()) terminal.note(rows);
    so_far = newer;
  };
  defer_interrupts();
  std::future<Benchmark> work =
      std::async(std::launch::async, [&] { return measure(terminal, interim); });
  while (work.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) {
    if (deferred_interrupt() == 0) continue;
    const std::scoped_lock lock(mutex);
    terminal.note(fmt::format("Interrupted after {} rows.", so_far.table.size()));
    terminal.be_quiet();
    if (!so_far.table.empty()) show_and_keep(so_far, terminal);
    std::_Exit(128 + deferred_interrupt());
  }
  const Benchmark benchmark = work.get();
  show_and_keep(benchmark, terminal);
  return failure(benchmark).empty() ? 0 : 1;
}

Option RaceFlags::repeats_option() {
  return {"--repeats", &repeats_, "Timed runs of each configuration (6)", "N"};
}

Option RaceFlags::seconds_option() {
  return {"--seconds", &seconds_, "How long the fastest one's timed run lasts (0.25)", "SECONDS"};
}

RaceRules RaceFlags::rules() const {
  if (!(seconds_ > 0 && seconds_ <= 3600))
    throw InputError("--seconds: give more than 0 and at most 3600");
  return {one_count("--repeats", repeats_, RaceRules{}.repeats, {1, 1000}), seconds_};
}

std::vector<std::size_t> count_list(std::string_view flag, std::string_view text,
                                    CountLimits limits) {
  std::set<std::size_t> counts;
  for (const std::string_view word : split_words(text, ", ")) {
    std::optional<std::uint64_t> count = parse_count(word);
    if (word.starts_with("2^")) {
      const auto power = parse_count(word.substr(2));
      if (power && *power < 64) count = std::uint64_t{1} << *power;
    }
    if (!count || *count < limits.least || *count > limits.most) {
      throw InputError(fmt::format("{}: {} is not a whole number from {} to {}", flag,
                                   in_quotes(word), limits.least, limits.most));
    }
    counts.insert(*count);
  }
  return {counts.begin(), counts.end()};
}

std::size_t one_count(std::string_view flag, std::string_view text, std::size_t otherwise,
                      CountLimits limits) {
  if (text.find(',') != std::string_view::npos) {
    throw InputError(fmt::format("{} takes one number with no commas, such as 1e6", flag));
  }
  const std::vector<std::size_t> counts = count_list(flag, text, limits);
  return counts.empty() ? otherwise : counts.front();
}

std::vector<std::size_t> word_list(std::string_view flag, std::string_view text,
                                   const std::vector<std::string>& words) {
  std::set<std::size_t> places;
  for (const std::string_view word : split_words(text, ", ")) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
      throw InputError(
          fmt::format("{}: {} is unknown; {}", flag, in_quotes(word), suggestion(word, words)));
    }
    places.insert(found - words.begin());
  }
  return {places.begin(), places.end()};
}

std::vector<std::size_t> load_width_list(std::string_view text) {
  std::vector<std::size_t> widths = count_list("--widths", text);
  for (const std::size_t width : widths) require_load_width(width);
  return widths;
}

}  // namespace clatter::cli
