#include "results/gamma.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <optional>

#include "support/parallel.hpp"

namespace clatter {

namespace {

constexpr int search_steps = 10;  // to the distance criterion

/// A place along an axis, between the centres `low` and `high`.
struct Between {
  std::size_t low = 0;
  std::size_t high = 0;
  double share = 0;  // of `high`
};

Between locate_between(const std::vector<double>& centers, double at) {
  const std::size_t above = std::ranges::upper_bound(centers, at) - centers.begin();
  if (above == 0) return {};
  if (above == centers.size()) return {above - 1, above - 1};
  return {above - 1, above, (at - centers[above - 1]) / (centers[above] - centers[above - 1])};
}

/// The places that the search visits along one axis, about one reference coordinate.
using SearchLine = std::array<Between, 2 * search_steps + 1>;

struct SearchOffset {
  std::array<int, 3> index;  // into each axis's SearchLine
  double distance_squared;   // in units of the criterion
};

/// Within the sphere, the nearest first. An axis of one bin is not searched.
std::vector<SearchOffset> search_offsets(const Grid& mesh) {
  const auto span = [&](std::size_t axis) { return mesh[axis].bins() > 1 ? search_steps : 0; };
  std::vector<SearchOffset> offsets;
  for (int k = -span(2); k <= span(2); ++k) {
    for (int j = -span(1); j <= span(1); ++j) {
      for (int i = -span(0); i <= span(0); ++i) {
        const double squared = (i * i + j * j + k * k) / double{search_steps * search_steps};
        if (squared > 1) continue;
        offsets.push_back({{i + search_steps, j + search_steps, k + search_steps}, squared});
      }
    }
  }
  std::ranges::stable_sort(offsets, {}, &SearchOffset::distance_squared);
  return offsets;
}

class GammaSearch {
 public:
  GammaSearch(const Grid& mesh, std::span<const double> values, double tolerance)
      : values_(values),
        row_(mesh[0].bins()),
        plane_(row_ * mesh[1].bins()),
        tolerance_(tolerance),
        offsets_(search_offsets(mesh)) {}

  [[nodiscard]] bool passes(double dose, const SearchLine& x, const SearchLine& y,
                            const SearchLine& z) const {
    const auto gap = [&](const SearchOffset& offset) {
      const auto& [i, j, k] = offset.index;
      return (interpolate(x[i], y[j], z[k]) - dose) / tolerance_;
    };
    const double here = gap(offsets_.front());
    if (std::abs(here) <= 1) return true;
    if (out_of_reach(dose, x, y, z)) return false;
    // Where the gap changes sign it is zero on the way, however steep the dose.
    return std::ranges::any_of(offsets_, [&](const SearchOffset& offset) {
      const double there = gap(offset);
      return there * here <= 0 || there * there + offset.distance_squared <= 1;
    });
  }

 private:
  [[nodiscard]] double interpolate(Between x, Between y, Between z) const {
    const auto mix = [](double low, double high, double share) {
      return low + share * (high - low);
    };
    const auto along_x = [&](std::size_t j, std::size_t k) {
      const double* row = &values_[k * plane_ + j * row_];
      return mix(row[x.low], row[x.high], x.share);
    };
    return mix(mix(along_x(y.low, z.low), along_x(y.high, z.low), y.share),
               mix(along_x(y.low, z.high), along_x(y.high, z.high), y.share), z.share);
  }

  /// Spares the search where no bin nearby is close in value.
  [[nodiscard]] bool out_of_reach(double dose, const SearchLine& x, const SearchLine& y,
                                  const SearchLine& z) const {
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
    for (std::size_t k = z.front().low; k <= z.back().high; ++k) {
      for (std::size_t j = y.front().low; j <= y.back().high; ++j) {
        for (std::size_t i = x.front().low; i <= x.back().high; ++i) {
          lowest = std::min(lowest, values_[k * plane_ + j * row_ + i]);
          highest = std::max(highest, values_[k * plane_ + j * row_ + i]);
        }
      }
    }
    return dose < lowest - tolerance_ || dose > highest + tolerance_;
  }

  std::span<const double> values_;
  std::size_t row_;
  std::size_t plane_;
  double tolerance_;
  std::vector<SearchOffset> offsets_;
};

}  // namespace

Lattice bin_centers(const Grid& mesh) {
  Lattice centers;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t bin = 0; bin < mesh[axis].bins(); ++bin) {
      centers[axis].push_back(mesh[axis].center(bin));
    }
  }
  return centers;
}

GammaCounts gamma_test(const Grid& mesh, std::span<const double> values,
                       const PointValues& reference, const GammaCriteria& criteria) {
  const auto centers = bin_centers(mesh);
  std::array<std::vector<std::optional<SearchLine>>, 3> lines;  // none outside the mesh
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const double at : reference.coordinates[axis]) {
      std::optional<SearchLine>& line = lines[axis].emplace_back();
      if (at < mesh[axis].from() || at > mesh[axis].to()) continue;
      line.emplace();
      for (int step = -search_steps; step <= search_steps; ++step) {
        (*line)[step + search_steps] =
            locate_between(centers[axis], at + criteria.distance * step / search_steps);
      }
    }
  }

  const double maximum = std::ranges::max(reference.values);
  const GammaSearch search(mesh, values, criteria.dose * maximum);
  std::atomic<std::size_t> passed = 0;
  std::atomic<std::size_t> failed = 0;
  std::atomic<std::size_t> outside = 0;
  parallel_ranges(reference.values.size(), 1 << 12, [&](std::size_t begin, std::size_t end) {
    for (std::size_t point = begin; point < end; ++point) {
      const double dose = reference.values[point];
      if (dose <= criteria.threshold * maximum) continue;
      const std::size_t row = point / lines[0].size();
      const auto& x = lines[0][point % lines[0].size()];
      const auto& y = lines[1][row % lines[1].size()];
      const auto& z = lines[2][row / lines[1].size()];
      ++(!x || !y || !z ? outside : search.passes(dose, *x, *y, *z) ? passed : failed);
    }
  });
  return {passed, failed, outside};
}

}  // namespace clatter
