#include "result/analysis/reference_dose.hpp"

#include <atomic>
#include <cmath>
#include <limits>

#include "support/parallel.hpp"

namespace clatter {
namespace {

using Extent = std::array<std::size_t, 3>;  // the fastest axis first

/// Boxes have sides of 1, 2, 4, ... bins up to this, and lie on a lattice of their own size.
constexpr std::size_t tile_side = 16;

struct BoxSum {
  double sum = 0;
  double variance = 0;
  double bins = 0;
};

struct Candidate {
  /// The lower bound on its mean. Where that is not positive, minus its relative error.
  double merit = -std::numeric_limits<double>::infinity();
  ReferenceDose dose;
};

class PeakSearch {
 public:
  PeakSearch(const Array& tally, bool with_gas) : tally_(tally), with_gas_(with_gas) {
    auto axis = tally.axes.rbegin();
    for (std::size_t i = 0; i < 3 && axis != tally.axes.rend() && axis->is_length(); ++i)
      size_[i] = axis++->size;
    for (std::size_t i = 0; i < 3; ++i) tiles_[i] = (size_[i] + tile_side - 1) / tile_side;

    // So many standard errors that noise alone is unlikely to lift any of the boxes that far. For
    // few batches it is Student's t, by Wallace's (1959) approximation.
    const double z2 = 2 * std::log(4.0 * static_cast<double>(tally.mean.size()));
    for (std::size_t bins = 1; bins < margins_.size(); ++bins) {
      const double freedom =
          tally.batches > 1 ? static_cast<double>(bins * (tally.batches - 1)) : 1e6;
      margins_[bins] = std::sqrt(freedom * std::expm1(z2 / freedom));
    }
    // One history scores in neighbouring bins: along a whole track, or near a deposit.
    reach_ = rule_of(tally.score).in_volumes == Estimator::track ? tile_side : 2;
  }

  ReferenceDose run() {
    const std::size_t count = tally_.mean.size() / volume(size_) * volume(tiles_);
    constexpr std::size_t grain = 16;
    std::vector<Candidate> best((count + grain - 1) / grain);
    parallel_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t tile = begin; tile < end; ++tile) search_tile(tile, best[begin / grain]);
    });
    return std::ranges::max(best, {}, &Candidate::merit).dose;
  }

 private:
  struct Level {
    std::size_t first_bin;  // of the tile
    Extent bins;            // of the tile
    Extent side;            // of a box, in bins
    Extent boxes;
    std::vector<BoxSum> sums;
  };

  static std::size_t volume(const Extent& extent) { return extent[0] * extent[1] * extent[2]; }

  static Extent indices(std::size_t number, const Extent& extent) {
    return {number % extent[0], number / extent[0] % extent[1],
            number / extent[0] / extent[1] % extent[2]};
  }

  static std::size_t number_of(const Extent& at, const Extent& extent) {
    return (at[2] * extent[1] + at[1]) * extent[0] + at[0];
  }

  void search_tile(std::size_t tile, Candidate& best) {
    Extent corner = indices(tile, tiles_);
    Level level{0, {}, {1, 1, 1}};
    for (std::size_t i = 0; i < 3; ++i) {
      corner[i] *= tile_side;
      level.boxes[i] = level.bins[i] = std::min(tile_side, size_[i] - corner[i]);
    }
    level.first_bin = tile / volume(tiles_) * volume(size_) + number_of(corner, size_);
    level.sums.resize(volume(level.bins));
    double highest = 0;
    for (std::size_t row = 0; row < level.bins[1] * level.bins[2]; ++row) {
      const std::size_t first =
          level.first_bin + number_of({0, row % level.bins[1], row / level.bins[1]}, size_);
      const bool masked = !with_gas_ && !tally_.gas.empty();
      const std::uint8_t* const gas = masked ? &tally_.gas[first % tally_.gas.size()] : nullptr;
      for (std::size_t i = 0; i < level.bins[0]; ++i) {
        if (gas && gas[i]) continue;
        const auto [mean, error] = tally_.at(first + i);
        level.sums[row * level.bins[0] + i] = {mean, error > 0 ? error * error : 0, 1};
        highest = std::max(highest, mean);
      }
    }
    if (highest <= 0 || highest < surely_reached_) return;
    search_level(level, 0, best);
    for (double known = surely_reached_;
         known < best.merit && !surely_reached_.compare_exchange_weak(known, best.merit);)
      continue;
  }

  /// Tries these boxes, then those that are longer along `first_axis` or a later one.
  void search_level(const Level& level, std::size_t first_axis, Candidate& best) const {
    const auto correlated = static_cast<double>(std::min(reach_, std::ranges::max(level.side)));
    const double known = surely_reached_;
    double highest = 0;
    for (std::size_t box = 0; box < level.sums.size(); ++box) {
      const auto& [sum, variance, bins] = level.sums[box];
      if (sum <= 0 || sum < std::max(known, best.merit) * bins) continue;
      const double mean = sum / bins;
      highest = std::max(highest, mean);
      const double error = std::sqrt(variance * std::min(correlated, bins)) / bins;
      const double lower = mean - margins_[static_cast<std::size_t>(bins)] * error;
      const double merit = lower > 0 ? lower : -error / mean;
      if (merit <= best.merit) continue;
      Extent middle = indices(box, level.boxes);
      for (std::size_t i = 0; i < 3; ++i) {
        middle[i] = (middle[i] * level.side[i] +
                     std::min((middle[i] + 1) * level.side[i], level.bins[i]) - 1) /
                    2;
      }
      best = {merit,
              {mean, error, level.first_bin + number_of(middle, size_),
               static_cast<std::size_t>(bins), with_gas_}};
    }
    // No mean of these boxes is higher than the highest of them.
    for (std::size_t axis = first_axis; axis < 3 && highest > 0; ++axis) {
      if (level.boxes[axis] > 1) search_level(doubled(level, axis), axis, best);
    }
  }

  static Level doubled(const Level& level, std::size_t axis) {
    Level next{level.first_bin, level.bins, level.side, level.boxes};
    next.side[axis] *= 2;
    next.boxes[axis] = (level.boxes[axis] + 1) / 2;
    next.sums.resize(volume(next.boxes));
    const BoxSum* part = level.sums.data();
    for (std::size_t k = 0; k < level.boxes[2]; ++k) {
      for (std::size_t j = 0; j < level.boxes[1]; ++j) {
        BoxSum* const row =
            &next.sums[number_of({0, axis == 1 ? j / 2 : j, axis == 2 ? k / 2 : k}, next.boxes)];
        for (std::size_t i = 0; i < level.boxes[0]; ++i, ++part) {
          BoxSum& whole = row[axis == 0 ? i / 2 : i];
          whole = {whole.sum + part->sum, whole.variance + part->variance, whole.bins + part->bins};
        }
      }
    }
    return next;
  }

  const Array& tally_;
  bool with_gas_;
  Extent size_{1, 1, 1};
  Extent tiles_{};
  std::vector<double> margins_ =
      std::vector<double>(tile_side * tile_side * tile_side + 1);  // by bins
  std::size_t reach_ = 1;
  /// Threads share the best lower bound so far. It only spares work, so the answer has no race.
  std::atomic<double> surely_reached_ = 0;
};

}  // namespace

ReferenceDose reference_dose(const Array& tally) {
  const ReferenceDose found = PeakSearch(tally, false).run();
  return found.value > 0 || tally.gas.empty() ? found : PeakSearch(tally, true).run();
}

double relative_error_near_peak(const Array& tally) {
  return relative_error_near_peak(tally, reference_dose(tally));
}

double relative_error_near_peak(const Array& tally, const ReferenceDose& reference) {
  constexpr std::size_t grain = 1 << 16;
  std::vector<BoxSum> parts((tally.mean.size() + grain - 1) / grain);
  parallel_ranges(tally.mean.size(), grain, [&](std::size_t begin, std::size_t end) {
    BoxSum part;
    for (std::size_t bin = begin; bin < end; ++bin) {
      if (tally.mean[bin] <= reference.value / 2 || (!reference.of_gas && tally.is_gas(bin)))
        continue;
      part.variance += std::pow(tally.error[bin] / tally.mean[bin], 2);
      ++part.bins;
    }
    parts[begin / grain] = part;
  });
  BoxSum all;
  for (const BoxSum& part : parts) all = {0, all.variance + part.variance, all.bins + part.bins};
  return all.bins > 0 ? std::sqrt(all.variance / all.bins)
                      : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace clatter
