#include "io/phase_space/shuffle.hpp"
#include <algorithm>
#include <random>
#include <utility>

namespace clatter {

Shuffle::Shuffle(const std::vector<std::uint64_t>& starts, std::uint64_t seed) {
  // Not std::shuffle, whose order differs between libraries.
  std::mt19937_64 random(seed);
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    pieces_.push_back({starts[i], 0, starts[i + 1] - starts[i]});
    std::swap(pieces_.back(), pieces_[random() % pieces_.size()]);
  }
  for (std::uint64_t next = 0; Stretch & piece : pieces_)
    piece.in_order = std::exchange(next, next + piece.count);
}

std::vector<Shuffle::Stretch> Shuffle::stretches(std::uint64_t first, std::uint64_t count) const {
  std::vector<Stretch> found;
  const std::uint64_t end = first + count;
  for (auto piece = std::ranges::upper_bound(pieces_, first, {}, &Stretch::in_order) - 1;
       first < end; ++piece) {
    const std::uint64_t skipped = first - piece->in_order;
    found.push_back(
        {piece->in_file + skipped, first, std::min(piece->count - skipped, end - first)});
    first += found.back().count;
  }
  return found;
}

}  // namespace clatter
