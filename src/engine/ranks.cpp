#include "engine/ranks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "support/errors.hpp"

namespace clatter {

void Ranks::together(const std::function<void()>& work) {
  if (count_ == 1) return work();

  enum class Outcome { done, bad_input, failure };
  Outcome mine = Outcome::done;
  std::string message;
  try {
    work();
  } catch (const std::exception& error) {
    mine = dynamic_cast<const InputError*>(&error) ? Outcome::bad_input : Outcome::failure;
    message = dynamic_cast<const std::bad_alloc*>(&error) ? "out of memory" : error.what();
  }

  const std::vector<Outcome> outcomes = gather(mine);
  const auto failed = std::ranges::find_if(outcomes, [](Outcome o) { return o != Outcome::done; });
  if (failed == outcomes.end()) return;
  const std::size_t rank = failed - outcomes.begin();
  message.resize(gather(message.size())[rank]);
  broadcast(message.data(), message.size(), rank);
  if (rank > 0) message = fmt::format("on rank {}: {}", rank, message);
  if (*failed == Outcome::bad_input) throw InputError(message);
  throw SystemError(message);
}

}  // namespace clatter
