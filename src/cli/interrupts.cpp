#include "cli/interrupts.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace clatter {

namespace {

// A handler can reach only a global, and may run on any thread.
std::atomic<int> noted_signal = 0;
static_assert(std::atomic<int>::is_always_lock_free);

void handle_interrupts(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

}  // namespace

void exit_on_interrupt() {
  handle_interrupts([](int signal) { _exit(128 + signal); });
}

void defer_interrupts() {
  handle_interrupts([](int signal) {
    int none = 0;
    noted_signal.compare_exchange_strong(none, signal);
  });
}

int deferred_interrupt() { return noted_signal; }

}  // namespace clatter
