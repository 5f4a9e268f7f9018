// What a command says while it works: notes, warnings and a progress bar, on standard error.
#pragma once

#include <cstdint>
#include <string_view>

namespace clatter {

enum class Verbosity { warnings, all };

class Terminal : public Observer {
 public:
  explicit Terminal(Verbosity verbosity = Verbosity::all);
  ~Terminal() override { erase_bar(); }
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  void note(std::string_view text) override;
  void warn(std::string_view text) override;

  /// Redraws the bar on a terminal; writes a plain line now and then to a log.
  void update(std::uint64_t done, std::uint64_t total, double per_second,
              std::string_view unit) override;

  /// Prints a result to standard output, apart from what has been said.
  void print(std::string_view text);

 private:
  void say(std::string_view prefix, std::string_view text);
  void erase_bar();

  Verbosity verbosity_;
  bool terminal_;
  bool bar_shown_ = false;
  enum class Last { nothing, remark, result } last_ = Last::nothing;
  Stopwatch since_update_;
};

}  // namespace clatter
