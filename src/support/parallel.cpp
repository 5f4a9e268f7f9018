#include "support/parallel.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <thread>

namespace clatter {
namespace {

struct Loop {
  std::size_t count;
  std::size_t grain;
  const std::function<void(std::size_t, std::size_t)>& work;
  std::size_t next = 0;
  std::size_t running = 0;
  std::exception_ptr failure;
};

/// Starting a thread can take longer than its share of a loop, so helpers wait for the next one.
class Helpers {
 public:
  Helpers() {
    for (std::size_t i = 1; i < host_threads(); ++i) {
      std::thread([this] { serve(); }).detach();
    }
  }

  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    open_.push_back(&loop);
    posted_.notify_all();
    while (loop.next < loop.count) take_range(loop, lock);
    finished_.wait(lock, [&] { return loop.running == 0; });
  }

 private:
  void serve() {
    for (std::unique_lock lock(mutex_);;) {
      posted_.wait(lock, [&] { return !open_.empty(); });
      take_range(*open_.front(), lock);
    }
  }

  void take_range(Loop& loop, std::unique_lock<std::mutex>& lock) {
    const std::size_t begin = loop.next;
    const std::size_t end = loop.next = std::min(loop.count, begin + loop.grain);
    if (end == loop.count) open_.remove(&loop);
    ++loop.running;
    lock.unlock();
    std::exception_ptr failure;
    try {
      loop.work(begin, end);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) loop.failure = failure;
    if (--loop.running == 0) finished_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  std::list<Loop*> open_;
};

}  // namespace

std::size_t host_threads() {
  constexpr unsigned most = 16;  // beyond these, memory is the limit
  return std::clamp(std::thread::hardware_concurrency(), 1U, most);
}

void parallel_ranges(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t begin, std::size_t end)>& work) {
  if (count == 0) return;
  if (count <= grain) return work(0, count);
  static auto* const helpers = new Helpers();  // never destroyed, since its threads never end
  Loop loop{count, grain, work};
  helpers->run(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace clatter
