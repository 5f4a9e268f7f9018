// What a command says while it works: notes, warnings and its progress, on standard error.
#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <mutex>
#include <string>
#include <string_view>

namespace clatter {

/// A thread of its own shows what goes on, so that no wait is silent: on one line of a terminal, or
/// in a plain line now and then. Any thread may call it.
class Terminal : public Observer {
 public:
  explicit Terminal(std::string activity);
  ~Terminal() override;
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  /// Leaves only warnings and results.
  void be_quiet() { quiet_ = true; }

  void note(std::string_view text) override;
  void warn(std::string_view text) override;
  void begin(std::string_view activity, double seconds) override;
  void update(std::uint64_t done, std::uint64_t total, double per_second,
              std::string_view unit) override;

  /// Prints a result to standard output, apart from what has been said.
  void print(std::string_view text);

 private:
  void say(std::string_view prefix, std::string_view text);
  void show_status();
  void erase_status();

  std::atomic<bool> quiet_ = false;
  bool terminal_;
  std::mutex mutex_;
  std::string activity_;
  std::string progress_;
  double seconds_left_ = 0;  // when it was last told; 0 if unknown
  Stopwatch since_told_, since_line_;
  bool is_news_ = true;
  bool status_shown_ = false;
  enum class Last { nothing, remark, result } last_ = Last::nothing;
  std::promise<void> ended_;
  std::future<void> showing_;
};

}  // namespace clatter
