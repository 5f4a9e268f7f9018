#include "results/statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "support/hash.hpp"
#include "support/parallel.hpp"

namespace clatter {

namespace {

/// Several times faster than the compiler's conversion, and within an ulp of it.
double to_double(Wide value) {
  return static_cast<double>(static_cast<std::uint64_t>(value >> 64)) * 0x1p64 +
         static_cast<double>(static_cast<std::uint64_t>(value));
}

/// The sum of squared deviations of `count` numbers from their mean. The textbook's
/// squares - sum^2 / count would overflow in integers and cancel in doubles.
double squared_deviations(Wide sum, Wide squares, std::uint64_t count) {
  const Wide quotient = sum / count;
  const Wide remainder = sum - quotient * count;
  const double fraction = to_double(remainder * remainder) / static_cast<double>(count);
  return std::max(0.0, to_double(squares - quotient * (sum + remainder)) - fraction);
}

Wide bin_total(const Sums& sums, std::size_t bin) { return sums.closed[bin] + sums.open[bin]; }

}  // namespace

std::uint64_t batch_count(const Sums& sums) {
  return (sums.histories + sums.batch_size - 1) / sums.batch_size;
}

Estimate estimate(const Sums& sums, std::size_t bin) {
  const auto histories = static_cast<double>(sums.histories);
  const double mean = to_double(bin_total(sums, bin)) / histories;
  if (sums.histories <= sums.batch_size) return {mean, std::numeric_limits<double>::quiet_NaN()};
  if (mean == 0) return {};

  // Sum n (batch mean - mean)^2 over the batches, of n histories each: first among the full ones,
  // then between those and the open one. Its expectation is (batches - 1) times a history's
  // variance.
  const std::uint64_t full = sums.histories / sums.batch_size;
  const std::uint64_t in_full = full * sums.batch_size;
  const std::uint64_t in_open = sums.histories - in_full;
  double spread = squared_deviations(sums.closed[bin], sums.squares[bin], full) /
                  static_cast<double>(sums.batch_size);
  if (in_open > 0) {
    const Wide left = sums.closed[bin] * in_open;
    const Wide right = Wide{sums.open[bin]} * in_full;
    const double gap = to_double(left > right ? left - right : right - left);
    spread += gap * gap / (static_cast<double>(in_full) * static_cast<double>(in_open) * histories);
  }
  const std::uint64_t freedom = in_open > 0 ? full : full - 1;
  return {mean, std::sqrt(spread / (static_cast<double>(freedom) * histories))};
}

std::string digest(const Sums& sums) {
  constexpr std::size_t block = 1 << 16;
  std::vector<std::string> parts((sums.closed.size() + block - 1) / block);
  parallel_ranges(sums.closed.size(), block, [&](std::size_t begin, std::size_t end) {
    Hash hash;
    for (std::size_t bin = begin; bin < end; ++bin) {
      const Wide total = bin_total(sums, bin);
      hash.add(static_cast<std::uint64_t>(total)).add(static_cast<std::uint64_t>(total >> 64));
    }
    parts[begin / block] = hash.hex();
  });
  Hash hash;
  for (const std::string& part : parts) hash.add(part);
  return hash.hex();
}

void require_energy_balance(const Sums& sums) {
  const Wide source = bin_total(sums, 0);
  Wide others = 0;
  for (std::size_t bin = 1; bin < total_count; ++bin) others += bin_total(sums, bin);
  if (source == others) return;
  throw std::logic_error(fmt::format(
      "internal error: the energy balance does not close ({} quanta left the source, {} arrived). "
      "Try another device, and report this with the deck",
      source, others));
}

double relative_error_near_peak(const TallyResult& tally) {
  const double peak = *std::max_element(tally.mean.begin(), tally.mean.end());
  double squares = 0;
  std::size_t count = 0;
  for (std::size_t bin = 0; bin < tally.mean.size(); ++bin) {
    if (tally.mean[bin] <= peak / 2) continue;
    squares += std::pow(tally.error[bin] / tally.mean[bin], 2);
    ++count;
  }
  return count > 0 ? std::sqrt(squares / static_cast<double>(count))
                   : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace clatter
