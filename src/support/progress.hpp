// What a command says while it works: notes, warnings and a progress bar, on standard error.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace clatter {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

enum class Verbosity { silent, warnings, all };

class Progress {
 public:
  explicit Progress(Verbosity verbosity = Verbosity::all);
  ~Progress() { erase_bar(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void note(std::string_view text);
  void warn(std::string_view text);

  /// Redraws the bar on a terminal; writes a plain line now and then to a log.
  void update(std::uint64_t done, std::uint64_t total, double per_second, std::string_view unit);
  void erase_bar();

 private:
  Verbosity verbosity_;
  bool terminal_;
  bool bar_shown_ = false;
  Stopwatch since_update_;
};

}  // namespace clatter
