#include "support/observer.hpp"
#include "support/stopwatch.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <string>
#include <utility>

#include "cli/terminal.hpp"
#include "support/errors.hpp"

namespace clatter {

namespace {

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Terminal::Terminal(Verbosity verbosity)
    : verbosity_(verbosity), terminal_(isatty(STDERR_FILENO) != 0) {}

void Terminal::note(std::string_view text) {
  if (verbosity_ == Verbosity::all) say("", text);
}

void Terminal::warn(std::string_view text) { say("warning: ", text); }

void Terminal::say(std::string_view prefix, std::string_view text) {
  erase_bar();
  const bool after_result = std::exchange(last_, Last::remark) == Last::result;
  fmt::print(stderr, "{}{}{}\n", after_result ? "\n" : "", prefix, text);
}

void Terminal::print(std::string_view text) {
  erase_bar();
  if (std::exchange(last_, Last::result) == Last::remark) std::fputs("\n", stderr);
  fmt::print("{}", text);
  // Where both streams go to one log, a buffer would let them cut into each other's lines.
  if (std::fflush(stdout) != 0) throw SystemError("cannot write to standard output");
}

void Terminal::update(std::uint64_t done, std::uint64_t total, double per_second,
                      std::string_view unit) {
  if (verbosity_ != Verbosity::all || since_update_.seconds() < (terminal_ ? 0.2 : 10)) return;
  since_update_ = {};
  const double share = static_cast<double>(done) / static_cast<double>(total);
  std::string line = fmt::format("{:3.0f}%  {:.3g} {}/s", 100 * share, per_second, unit);
  if (per_second > 0) {
    line += fmt::format("  {} left", duration_text(static_cast<double>(total - done) / per_second));
  }
  if (terminal_) {
    constexpr int width = 30;
    const std::string filled(static_cast<std::size_t>(share * width), '#');
    fmt::print(stderr, "\r[{:.<{}}] {}\x1b[K", filled, width, line);
    bar_shown_ = true;
  } else {
    fmt::print(stderr, "{}\n", line);
  }
}

void Terminal::erase_bar() {
  if (bar_shown_) std::fputs("\r\x1b[K", stderr);
  bar_shown_ = false;
}

}  // namespace clatter
