#include "engine/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>

namespace clatter {

namespace {

/// A round with its expected histories a second.
struct RatedRound {
  Round round;
  double rate = 0;
};

RatedRound share_batch(const std::vector<Pace>& paces, const RoundLimits& limits) {
  double rate = 0;
  double call_sizes = 0;
  for (const Pace& pace : paces) {
    rate += pace.rate();
    call_sizes += pace.call_size();
  }
  const std::uint64_t in_batch = limits.batch_size - limits.done % limits.batch_size;
  std::uint64_t left = first_piece(std::min(in_batch, limits.end - limits.done), call_sizes);

  Round round{Round::Kind::shared_batch};
  double rate_left = rate;
  for (const Pace& pace : paces) {
    const auto due =
        static_cast<std::uint64_t>(static_cast<double>(left) * pace.rate() / rate_left);
    round.histories.push_back(&pace == &paces.back() ? left : std::min(left, due));
    left -= round.histories.back();
    rate_left -= pace.rate();
  }
  constexpr double busy_share = 0.95;  // short rounds lose the rest in waiting for the slowest
  const auto batch = static_cast<double>(limits.batch_size);
  return {round, batch / (batch / (busy_share * rate) + limits.merge_seconds)};
}

/// Deals each batch to the rank that would finish it first, and stops where ranks idle least.
RatedRound deal_batches(const std::vector<Pace>& paces, const RoundLimits& limits) {
  const auto batch = static_cast<double>(limits.batch_size);
  using Finish = std::pair<double, std::size_t>;  // seconds, and rank
  std::priority_queue<Finish, std::vector<Finish>, std::greater<>> finishes;
  for (std::size_t rank = 0; rank < paces.size(); ++rank) {
    finishes.emplace(batch / paces[rank].rate(), rank);
  }

  RatedRound best{{Round::Kind::whole_batches, std::vector<std::uint64_t>(paces.size())}};
  std::vector<std::size_t> takers;
  std::size_t best_count = 0;
  const std::uint64_t batches_left = (limits.end - limits.done) / limits.batch_size;
  while (takers.size() < batches_left && finishes.top().first <= limits.most_seconds) {
    const auto [seconds, rank] = finishes.top();
    finishes.pop();
    finishes.emplace(seconds + batch / paces[rank].rate(), rank);
    takers.push_back(rank);
    constexpr double meeting_seconds = 0.01;  // makes the longer of two even rounds the better
    const double rate = static_cast<double>(takers.size()) * batch / (seconds + meeting_seconds);
    if (rate <= best.rate) continue;
    best.rate = rate;
    best_count = takers.size();
  }
  for (std::size_t i = 0; i < best_count; ++i) best.round.histories[takers[i]] += limits.batch_size;
  return best;
}

}  // namespace

void Pace::record(std::uint64_t histories, double seconds) {
  // A short call understates the rate, so the calls grow towards their size from below.
  rate_ = std::max(lowest_rate, static_cast<double>(histories) / std::max(seconds, 1e-6));
  shortest_call_ = std::min(shortest_call_, seconds);
}

double Pace::call_size() const {
  // Where even the shortest call is slow, aiming below it would shrink the calls to nothing.
  const double overhead = std::isfinite(shortest_call_) ? shortest_call_ : 0;
  return rate_ * std::clamp(10 * overhead, 0.3, 1.0);
}

std::uint64_t first_piece(std::uint64_t count, double most) {
  const auto pieces = static_cast<std::uint64_t>(std::ceil(static_cast<double>(count) / most));
  return (count + pieces - 1) / pieces;
}

Round plan_round(const std::vector<Pace>& paces, const RoundLimits& limits) {
  const RatedRound shared = share_batch(paces, limits);
  if (paces.size() == 1) {
    const double in_time = paces[0].rate() * std::max(limits.most_seconds, 0.0);
    const std::uint64_t reach =
        std::min(limits.done + static_cast<std::uint64_t>(in_time), limits.end);
    const bool several = reach / limits.batch_size >= limits.done / limits.batch_size + 2;
    if (!several || static_cast<double>(2 * limits.batch_size) > paces[0].call_size())
      return shared.round;
    return {Round::Kind::whole_batches, {reach - reach % limits.batch_size - limits.done}};
  }
  if (limits.done % limits.batch_size != 0) return shared.round;
  const RatedRound dealt = deal_batches(paces, limits);
  return dealt.rate > shared.rate ? dealt.round : shared.round;
}

}  // namespace clatter
