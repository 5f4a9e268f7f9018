// A run's passes through a phase space. In each, every particle serves so many histories in a row,
// and so mostly in one batch. The spread of the batches then shows the file's own noise, as far as
// one pass goes.
#pragma once

#include <cstdint>
#include <vector>

#include "support/vector.hpp"

namespace clatter {

/// Beyond this, the file's own noise is all that is left.
inline constexpr double most_reuse = 1e6;

struct Passes {
  std::uint64_t particles = 0;
  std::vector<double> reuse;  // the histories that a particle serves, in each pass
  double together = 1;        // the particles of a particle's original history, on average
  /// The relative variance of the file's number of particles. Batches of equal length cannot show
  /// it.
  double count_variance = 0;

  /// Particles a history, times 2^32.
  [[nodiscard]] std::uint64_t step(std::size_t pass) const {
    return static_cast<std::uint64_t>(0x1p32 / reuse[pass]);
  }

  [[nodiscard]] std::uint64_t length(std::size_t pass) const;

  /// A history's pass, and its number within that.
  [[nodiscard]] std::pair<std::size_t, std::uint64_t> place_of(std::uint64_t history) const;

  /// Adds one pass that just lasts for the run; or, where it may stop early, passes that each make
  /// it four times as long.
  void extend_to(std::uint64_t histories, bool may_stop_early);

  /// The `reuse` of the passes that so many histories have begun.
  [[nodiscard]] std::vector<double> begun(std::uint64_t histories) const;

  /// The file's own part of a mean's variance, over what the batches show of it. It is 1 within one
  /// pass, and NaN where too few of the original histories were used to tell.
  [[nodiscard]] double hidden_variance(std::uint64_t histories, std::uint64_t batch_size) const;
};

}  // namespace clatter
