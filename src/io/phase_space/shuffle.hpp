// The order in which a run takes a file's particles, so that any stretch of it samples the whole
// file.
#pragma once

#include <cstdint>
#include <vector>

namespace clatter {

/// Pieces of the file in a random order. Each keeps the particles of an original history together.
class Shuffle {
 public:
  /// `starts` rise from 0 to the number of particles.
  Shuffle(const std::vector<std::uint64_t>& starts, std::uint64_t seed);

  /// Particles that are in a row both in the file and in the new order.
  struct Stretch {
    std::uint64_t in_file, in_order, count;
  };

  [[nodiscard]] std::vector<Stretch> stretches(std::uint64_t first, std::uint64_t count) const;

 private:
  std::vector<Stretch> pieces_;
};

}  // namespace clatter
