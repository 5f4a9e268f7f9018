// Single scattering is taken as a set of rings, one at the centre of each of the DeflectionCells.
// The Legendre series for those rings is summed at the cells' edges, where their cumulative
// distribution is that of the smooth cross section. No collision and one collision are kept out
// of the series, which would otherwise not converge.
#include "physics/electrons/goudsmit_saunderson.hpp"

#include <algorithm>
#include <numeric>

#include "physics/curve.hpp"

namespace clatter {
namespace {

constexpr double negligible_probability = 1e-8;

/// 1 - P_l(1 - t) for many t, by a recurrence on differences that stays accurate for tiny t.
class LegendreDeficits {
 public:
  explicit LegendreDeficits(std::vector<double> t)
      : t_(std::move(t)), deficits_(t_.size()), rises_(t_) {}

  /// Goes to the next order l, and calls visit(i, 1 - P_l, P_(l-1) - P_(l+1)) for each t.
  template <class Visit>
  void advance(const Visit& visit) {
    ++order_;
    const double kept = order_ / (order_ + 1.0);
    for (std::size_t i = 0; i < t_.size(); ++i) {
      const double last_rise = rises_[i];
      const double deficit = deficits_[i] + last_rise;
      const double rise = kept * last_rise + (1 + kept) * t_[i] * (1 - deficit);
      deficits_[i] = deficit;
      rises_[i] = rise;
      visit(i, deficit, last_rise + rise);
    }
  }

 private:
  std::vector<double> t_;
  std::vector<double> deficits_;
  std::vector<double> rises_;
  int order_ = 0;
};

struct Rings {
  int first_cell = 0;  // the first ring stands for this cell and all below it
  double median = 0;   // of t in one collision
  std::vector<double> t;
  std::vector<double> shares;
  std::vector<double> upper_edges;
};

Rings rings_for(const ElasticScattering& scattering, double collisions) {
  Rings rings;
  int median_cell = 0;
  for (double sum = 0; sum < scattering.total / 2;) sum += scattering.cells[median_cell++];
  rings.median = DeflectionCells::t_at(median_cell - 0.5);

  // Only the mean matters of deflections that are far smaller than the result's width.
  const double smallest = 0.01 * std::min(rings.median * std::max(collisions, 1.0), 1.0);
  double share = 0;
  double moment = 0;
  for (int cell = 0; cell < DeflectionCells::count; ++cell) {
    const double t = DeflectionCells::t_at(cell + 0.5);
    share += scattering.cells[cell] / scattering.total;
    moment += t * scattering.cells[cell] / scattering.total;
    if (t < smallest) {
      rings.first_cell = cell + 1;
      continue;
    }
    rings.t.push_back(share > 0 ? moment / share : t);
    rings.shares.push_back(share);
    rings.upper_edges.push_back(DeflectionCells::t_at(cell + 1));
    share = moment = 0;
  }
  return rings;
}

/// At each ring's upper edge, the probability of having collided and lying below it.
std::vector<double> collided_below(const Rings& rings, double collisions) {
  const double none = std::exp(-collisions);
  const double one = collisions * none;
  const double more = -std::expm1(-collisions) - one;
  std::vector<double> below(rings.t.size());
  std::partial_sum(rings.shares.begin(), rings.shares.end(), below.begin());
  for (std::size_t i = 0; i < below.size(); ++i) {
    below[i] = one * below[i] + more * rings.upper_edges[i] / 2;
  }

  // With few collisions the rings' terms never die out. A smooth taper ends the series at angles
  // well inside the screening angle, and leaves no ripples at larger ones.
  const int orders = 30 + static_cast<int>(12 / std::sqrt(rings.median));
  LegendreDeficits at_rings(rings.t);
  LegendreDeficits at_edges(rings.upper_edges);
  for (int order = 1; order < orders; ++order) {
    double deficit = 0;
    at_rings.advance(
        [&](std::size_t i, double ring, double) { deficit += rings.shares[i] * ring; });
    const double moment = std::exp(-collisions * deficit);
    if (moment < negligible_probability && none < negligible_probability) break;
    const double taper = std::exp(-16 * std::pow(static_cast<double>(order) / orders, 8));
    const double term = taper * (moment - none - one * (1 - deficit)) / 2;
    at_edges.advance([&](std::size_t i, double, double integral) { below[i] += term * integral; });
  }
  return below;
}

double log_odds(double probability) { return std::log(probability / (1 - probability)); }

}  // namespace

std::vector<double> deflection_quantiles(const ElasticScattering& scattering, double path,
                                         std::span<const double> probabilities) {
  std::vector<double> quantiles(probabilities.size());
  const double collisions = scattering.total * path;
  if (!(collisions > 0)) return quantiles;
  const double collided = -std::expm1(-collisions);
  const Rings rings = rings_for(scattering, collisions);
  const std::vector<double> below = collided_below(rings, collisions);

  // In log odds against the cells' variable, both tails are straight lines of slope 1.
  std::vector<double> odds;
  std::vector<double> positions;
  for (std::size_t i = 0; i + 1 < below.size(); ++i) {  // the last ring reaches to t = 2
    const double share = below[i] / collided;
    if (share > 1 - 10 * negligible_probability) break;
    if (share <= 0 || (!odds.empty() && log_odds(share) <= odds.back())) continue;
    odds.push_back(log_odds(share));
    positions.push_back(rings.first_cell + i + 1.0);
  }

  std::ranges::transform(probabilities, quantiles.begin(), [&](double probability) {
    if (probability >= 1) return 2.0;
    const double share = 1 - (1 - probability) / collided;
    if (share <= 0) return 0.0;
    const double wanted = log_odds(share);
    const double within = std::clamp(wanted, odds.front(), odds.back());
    return DeflectionCells::t_at(Cubic(odds, within)(positions) +
                                 (wanted - within) / DeflectionCells::width);
  });
  return quantiles;
}

}  // namespace clatter
