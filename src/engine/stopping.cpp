#include "engine/stopping.hpp"

#include <algorithm>
#include <cmath>

namespace clatter {
namespace {

std::uint64_t next_batch_end(std::uint64_t histories, std::uint64_t batch_size) {
  return (histories + batch_size - 1) / batch_size * batch_size;
}

}  // namespace

Stopping::Stopping(const RunSettings& settings, const Batching& batching,
                   std::uint64_t next_judgement)
    : settings_(settings) {
  if (!settings.stop.relative_error) return;
  next_judgement_ =
      std::max({next_judgement, next_batch_end(batching.histories, batching.batch_size),
                fewest_judged_batches * batching.batch_size});
}

std::uint64_t Stopping::next_pause(const Batching& batching) const {
  std::uint64_t pause = settings_.histories;
  if (next_judgement_ > 0) pause = std::min(pause, next_judgement_);
  // Under a time limit, the first batches show the pace.
  if (settings_.stop.seconds && !settings_.batch_size &&
      batching.histories < 2 * batching.batch_size) {
    pause = std::min(pause, next_batch_end(batching.histories + 1, batching.batch_size));
  }
  return pause;
}

// Reading the sums can cost more than a batch, so the next judgement is where 1 / sqrt(N) says that
// the target will be met.
void Stopping::judge(const Batching& batching, double error) {
  const double excess = error / *settings_.stop.relative_error;
  converged_ = excess <= 1;
  if (converged_) return;
  const auto done = static_cast<double>(batching.histories);
  histories_needed_ = std::isfinite(excess) ? done * excess * excess : 0;
  const double next =
      histories_needed_ > 0 ? std::min(1.02 * histories_needed_, 4 * done) : 2 * done;
  next_judgement_ = std::max(next_batch_end(static_cast<std::uint64_t>(next), batching.batch_size),
                             batching.histories + batching.batch_size);
}

std::optional<std::uint64_t> Stopping::enlarged_batch_size(const Batching& batching,
                                                           double in_time) {
  const StopRule& stop = settings_.stop;
  if (settings_.batch_size || !stop.is_set() || converged_ || batching.histories == 0)
    return std::nullopt;
  auto size = static_cast<double>(settings_.usual_batch_size());
  if (stop.seconds) size = std::min(size, in_time / usual_batches);
  // A first estimate of the histories is rough, so the judgement comes at a quarter of it.
  if (stop.relative_error) size = std::min(size, histories_needed_ / (4 * fewest_judged_batches));
  if (size < static_cast<double>(std::max(batching.histories, 2 * batching.batch_size)))
    return std::nullopt;
  const auto whole = static_cast<std::uint64_t>(size);
  if (stop.relative_error) next_judgement_ = fewest_judged_batches * whole;
  return whole;
}

}  // namespace clatter
