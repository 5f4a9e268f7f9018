#include "model/sources/passes.hpp"

#include <algorithm>

#include <cmath>
#include "support/packed_integers.hpp"

namespace clatter {

std::uint64_t Passes::length(std::size_t pass) const {
  return static_cast<std::uint64_t>(((Wide{particles} << 32) - 1) / step(pass) + 1);
}

std::pair<std::size_t, std::uint64_t> Passes::place_of(std::uint64_t history) const {
  std::size_t pass = 0;
  while (history >= length(pass)) history -= length(pass++);
  return {pass, history};
}

void Passes::extend_to(std::uint64_t histories, bool may_stop_early) {
  for (std::uint64_t pass = 0, served = 0; served < histories; served += length(pass++)) {
    const std::uint64_t wanted =
        may_stop_early ? std::min(3 * served, histories - served) : histories - served;
    if (pass == reuse.size())
      reuse.push_back(std::clamp(1.0 * wanted / particles, 1.0, most_reuse));
  }
}

std::vector<double> Passes::begun(std::uint64_t histories) const {
  return {reuse.begin(),
          reuse.begin() +
              static_cast<std::ptrdiff_t>(histories > 0 ? place_of(histories - 1).first + 1 : 0)};
}

// The file's noise goes with the sum over its particles of the square of their uses. The batches
// show the sum of the squares within each batch.
double Passes::hidden_variance(std::uint64_t histories, std::uint64_t batch_size) const {
  if (histories == 0) return 1;
  const auto [last, within] = place_of(histories - 1);
  const double reached = (within + 1.0) / length(last);
  constexpr double fewest = 8;
  if (last == 0 && reached < 1 && reached * particles < fewest * together) return NAN;
  double earlier = 0;
  double shown = 0;
  for (std::size_t pass = 0; pass <= last; ++pass) {
    const double shorter = std::min<double>(together * reuse[pass], batch_size);
    const double longer = std::max<double>(together * reuse[pass], batch_size);
    shown += (pass < last ? 1 : reached) * reuse[pass] *
             (shorter - (shorter * shorter - 1) / (3 * longer));
    earlier += pass < last ? reuse[pass] : 0;
  }
  return std::max(
      1.0,
      together * std::lerp(earlier * earlier, std::pow(earlier + reuse[last], 2), reached) / shown);
}

}  // namespace clatter
