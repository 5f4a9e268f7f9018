// What the `bench` commands share: a device, an optional file, and lists of values as flags.
#pragma once

#include <string>
#include <vector>

#include "bench/race.hpp"
#include "cli/command.hpp"
#include "support/names.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter::cli {

class BenchCommand : public Command {
 protected:
  /// Adds -o and --device.
  std::vector<Option> with_common_options(std::vector<Option> options);
  virtual Benchmark measure(Observer& observer, const Interim& interim) = 0;

  std::string device_;

 private:
  int run(Terminal& terminal) override;
  void show_and_keep(const Benchmark& benchmark, Terminal& terminal) const;

  std::string output_;
};

/// The flags of the commands that race engines on a deck.
class RaceFlags {
 public:
  Option repeats_option();
  Option seconds_option();
  /// Throws InputError.
  [[nodiscard]] RaceRules rules() const;

 private:
  std::string repeats_;
  double seconds_ = RaceRules{}.seconds;
};

struct CountLimits {
  std::size_t least = 1;
  std::size_t most = std::size_t{1} << 50;
};

/// Reads "64,1e3,2^20" without repeats. Empty text gives an empty list. Throws InputError.
std::vector<std::size_t> count_list(std::string_view flag, std::string_view text,
                                    CountLimits limits = {});

/// The same for one number; `otherwise` for empty text.
std::size_t one_count(std::string_view flag, std::string_view text, std::size_t otherwise,
                      CountLimits limits = {});

/// The places in `words` of those that the text lists.
std::vector<std::size_t> word_list(std::string_view flag, std::string_view text,
                                   const std::vector<std::string>& words);

template <class Enum>
std::vector<Enum> choice_list(std::string_view flag, std::string_view text) {
  constexpr auto words = names(Enum{});
  std::vector<Enum> choices;
  for (const std::size_t place : word_list(flag, text, {words.begin(), words.end()})) {
    choices.push_back(static_cast<Enum>(place));
  }
  return choices;
}

/// Reads --widths.
std::vector<std::size_t> load_width_list(std::string_view text);

}  // namespace clatter::cli
