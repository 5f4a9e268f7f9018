#include "support/observer.hpp"
#include "support/stopwatch.hpp"

#include <fmt/format.h>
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

Terminal::Terminal(std::string activity)
    : terminal_(isatty(STDERR_FILENO) != 0), activity_(std::move(activity)) {
  showing_ = std::async(std::launch::async, [this, ended = ended_.get_future()] {
    while (ended.wait_for(std::chrono::milliseconds(200)) == std::future_status::timeout)
      show_status();
  });
}

Terminal::~Terminal() {
  ended_.set_value();
  showing_.wait();
  erase_status();
}

void Terminal::note(std::string_view text) {
  if (!quiet_) say("", text);
}

void Terminal::warn(std::string_view text) { say("warning: ", text); }

void Terminal::say(std::string_view prefix, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  erase_status();
  const bool after_result = std::exchange(last_, Last::remark) == Last::result;
  fmt::print(stderr, "{}{}{}\n", after_result ? "\n" : "", prefix, text);
}

void Terminal::print(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  erase_status();
  if (std::exchange(last_, Last::result) == Last::remark) std::fputs("\n", stderr);
  fmt::print("{}", text);
  // Where both streams go to one log, a buffer would let them cut into each other's lines.
  if (std::fflush(stdout) != 0) throw SystemError("cannot write to standard output");
}

void Terminal::begin(std::string_view activity, double seconds) {
  const std::scoped_lock lock(mutex_);
  is_news_ |= activity != activity_;
  activity_ = activity;
  progress_.clear();
  seconds_left_ = seconds;
  since_told_ = {};
}

void Terminal::update(std::uint64_t done, std::uint64_t total, double per_second,
                      std::string_view unit) {
  const std::scoped_lock lock(mutex_);
  progress_ = fmt::format(": {:.0f}%, {:.3g} {}/s", 100.0 * done / total, per_second, unit);
  seconds_left_ = per_second > 0 ? static_cast<double>(total - done) / per_second : 0;
  since_told_ = {};
}

void Terminal::show_status() {
  const std::scoped_lock lock(mutex_);
  if (quiet_ || since_line_.seconds() < (terminal_ ? 0.5 : is_news_ ? 1.3 : 7)) return;
  const double left = seconds_left_ - since_told_.seconds();
  const std::string line = activity_ + progress_ +
                           (left >= 1 ? fmt::format("; about {} left", duration_text(left))
                            : progress_.empty() && since_told_.seconds() >= 3
                                ? fmt::format("; {} so far", duration_text(since_told_.seconds()))
                                : "");
  // A line that wrapped could not be drawn over, so wrapping is off meanwhile.
  std::fprintf(stderr, terminal_ ? "\r\x1b[?7l%s\x1b[K\x1b[?7h" : "%s\n", line.c_str());
  status_shown_ = terminal_;
  if (terminal_) return;
  since_line_ = {};
  is_news_ = false;
  last_ = Last::remark;
}

void Terminal::erase_status() {
  if (status_shown_) std::fputs("\r\x1b[K", stderr);
  status_shown_ = false;
  since_line_ = {};
}

}  // namespace clatter
