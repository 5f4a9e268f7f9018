#include "result/analysis/gamma.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "support/parallel.hpp"

namespace clatter {
namespace {

/// Rounding must not decide a point that lies just on the ellipsoid.
constexpr double passing_gamma_squared = 1 + 1e-9;

/// A place along an axis, between the centres `low` and `high`.
struct Between {
  std::size_t low = 0;
  std::size_t high = 0;
  double share = 0;             // of `high`
  double distance_squared = 0;  // from the reference point, in units of the criterion
};

Between locate_between(const std::vector<double>& centers, double at) {
  const std::size_t above = std::ranges::upper_bound(centers, at) - centers.begin();
  if (above == 0) return {};
  if (above == centers.size()) return {above - 1, above - 1};
  return {above - 1, above, (at - centers[above - 1]) / (centers[above] - centers[above - 1])};
}

/// The places that the search visits along one axis, the nearest first. Empty outside the mesh.
using SearchLine = std::vector<Between>;

SearchLine search_line(const Axis& axis, const std::vector<double>& centers, double at,
                       double distance) {
  // A point on a face is inside, however a file has rounded it.
  if (at < axis.from() - 1e-3 * axis.width(0) ||
      at > axis.to() + 1e-3 * axis.width(axis.bins() - 1))
    return {};
  SearchLine line{locate_between(centers, at)};
  if (axis.bins() == 1 || distance == 0) return line;
  const auto visit = [&](double there) {
    line.push_back(locate_between(centers, there));
    line.back().distance_squared = std::pow((there - at) / distance, 2);
  };
  constexpr int steps = 10;
  for (int step = 1; step <= steps; ++step) {
    for (const int sign : {-1, 1}) visit(at + sign * distance * step / steps);
  }
  // The dose has its extremes at the centres.
  for (auto center = std::ranges::upper_bound(centers, at - distance);
       center != centers.end() && *center < at + distance; ++center) {
    if (*center != at) visit(*center);
  }
  std::ranges::stable_sort(line, {}, &Between::distance_squared);
  return line;
}

class GammaSearch {
 public:
  GammaSearch(const Grid& mesh, std::span<const double> values, const Lattice& points,
              double distance)
      : values_(values), row_(mesh[0].bins()), plane_(row_ * mesh[1].bins()) {
    const Lattice centers = bin_centers(mesh);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (const double at : points[axis]) {
        lines_[axis].push_back(search_line(mesh[axis], centers[axis], at, distance));
      }
    }
  }

  [[nodiscard]] std::size_t points() const {
    return lines_[0].size() * lines_[1].size() * lines_[2].size();
  }

  /// NaN outside the mesh.
  [[nodiscard]] double value_at(std::size_t point) const {
    const auto [x, y, z] = lines_of(point);
    return x.empty() || y.empty() || z.empty() ? NAN : interpolate(x[0], y[0], z[0]);
  }

  [[nodiscard]] bool passes(std::size_t point, double dose, double tolerance) const {
    const double here = (value_at(point) - dose) / tolerance;
    if (here * here <= passing_gamma_squared) return true;
    if (out_of_reach(point, dose, tolerance)) return false;
    const auto [xs, ys, zs] = lines_of(point);
    for (const Between& z : zs) {
      for (const Between& y : ys) {
        for (const Between& x : xs) {
          const double distance_squared =
              x.distance_squared + y.distance_squared + z.distance_squared;
          if (distance_squared > passing_gamma_squared) break;
          // Where the gap changes sign it is zero on the way, however steep the dose.
          const double there = (interpolate(x, y, z) - dose) / tolerance;
          if (there * here <= 0 || there * there + distance_squared <= passing_gamma_squared)
            return true;
        }
      }
    }
    return false;
  }

  /// The least square of gamma under `best` that the search finds, where its own distance is
  /// `reach` times the criterion's.
  [[nodiscard]] double least_squared(std::size_t point, double dose, double tolerance, double reach,
                                     double best) const {
    const double here = (value_at(point) - dose) / tolerance;
    const auto [xs, ys, zs] = lines_of(point);
    for (const Between& z : zs) {
      for (const Between& y : ys) {
        for (const Between& x : xs) {
          const double distance_squared =
              reach * reach * (x.distance_squared + y.distance_squared + z.distance_squared);
          if (distance_squared >= best) break;
          const double there = (interpolate(x, y, z) - dose) / tolerance;
          best = std::min(best, distance_squared + (there * here <= 0 ? 0 : there * there));
        }
      }
    }
    return best;
  }

 private:
  [[nodiscard]] std::tuple<const SearchLine&, const SearchLine&, const SearchLine&> lines_of(
      std::size_t point) const {
    const std::size_t row = point / lines_[0].size();
    return {lines_[0][point % lines_[0].size()], lines_[1][row % lines_[1].size()],
            lines_[2][row / lines_[1].size()]};
  }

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
  [[nodiscard]] bool out_of_reach(std::size_t point, double dose, double tolerance) const {
    const auto span_of = [](const SearchLine& line) {
      return std::pair{std::ranges::min(line, {}, &Between::low).low,
                       std::ranges::max(line, {}, &Between::high).high};
    };
    const auto [x, y, z] = lines_of(point);
    const std::array spans{span_of(x), span_of(y), span_of(z)};
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
    for (std::size_t k = spans[2].first; k <= spans[2].second; ++k) {
      for (std::size_t j = spans[1].first; j <= spans[1].second; ++j) {
        for (std::size_t i = spans[0].first; i <= spans[0].second; ++i) {
          lowest = std::min(lowest, values_[k * plane_ + j * row_ + i]);
          highest = std::max(highest, values_[k * plane_ + j * row_ + i]);
        }
      }
    }
    return dose < lowest - tolerance || dose > highest + tolerance;
  }

  std::span<const double> values_;
  std::size_t row_;
  std::size_t plane_;
  std::array<std::vector<SearchLine>, 3> lines_;
};

}  // namespace

GammaMatch nearest_in_gamma(const Curve& curve, double x, double y, double dose, double distance) {
  GammaMatch best{x, INFINITY};
  for (std::size_t i = 0; i + 1 < curve.x.size(); ++i) {
    const Vector from{(curve.x[i] - x) / distance, (curve.y[i] - y) / dose};
    const Vector step = Vector{(curve.x[i + 1] - x) / distance, (curve.y[i + 1] - y) / dose} - from;
    const double share = std::clamp(-dot(from, step) / std::max(dot(step, step), 1e-300), 0.0, 1.0);
    const double gamma = length(from + share * step);
    if (gamma < best.gamma) best = {std::lerp(curve.x[i], curve.x[i + 1], share), gamma};
  }
  return best;
}

Lattice bin_centers(const Grid& mesh) {
  Lattice centers;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t bin = 0; bin < mesh[axis].bins(); ++bin)
      centers[axis].push_back(mesh[axis].center(bin));
  }
  return centers;
}

std::vector<double> sampled_at(const Grid& mesh, std::span<const double> values,
                               const Lattice& points) {
  const GammaSearch search(mesh, values, points, 0);
  std::vector<double> sampled(search.points());
  for (std::size_t point = 0; point < sampled.size(); ++point)
    sampled[point] = search.value_at(point);
  return sampled;
}

std::vector<double> gamma_values(const Grid& mesh, std::span<const double> values,
                                 const PointValues& reference, const GammaCriteria& criteria) {
  const GammaSearch near(mesh, values, reference.coordinates, criteria.distance);
  const GammaSearch far(mesh, values, reference.coordinates, 2 * criteria.distance);
  std::vector<double> gammas(reference.values.size());
  parallel_ranges(gammas.size(), 1 << 12, [&](std::size_t begin, std::size_t end) {
    for (std::size_t point = begin; point < end; ++point) {
      const double dose = reference.values[point];
      if (dose <= criteria.threshold * reference.reference_dose || std::isnan(near.value_at(point)))
        continue;
      const double tolerance = criteria.dose * (criteria.local ? dose : reference.reference_dose);
      const double least = near.least_squared(point, dose, tolerance, 1, 4);
      gammas[point] =
          std::sqrt(least <= 1 ? least : far.least_squared(point, dose, tolerance, 2, least));
    }
  });
  return gammas;
}

GammaCounts gamma_test(const Grid& mesh, std::span<const double> values,
                       const PointValues& reference, const GammaCriteria& criteria) {
  const GammaSearch search(mesh, values, reference.coordinates, criteria.distance);
  std::atomic<std::size_t> passed = 0;
  std::atomic<std::size_t> failed = 0;
  std::atomic<std::size_t> outside = 0;
  parallel_ranges(reference.values.size(), 1 << 12, [&](std::size_t begin, std::size_t end) {
    for (std::size_t point = begin; point < end; ++point) {
      const double dose = reference.values[point];
      if (dose <= criteria.threshold * reference.reference_dose) continue;
      const double tolerance = criteria.dose * (criteria.local ? dose : reference.reference_dose);
      ++(std::isnan(search.value_at(point))      ? outside
         : search.passes(point, dose, tolerance) ? passed
                                                 : failed);
    }
  });
  return {passed, failed, outside};
}

}  // namespace clatter
