#include "results/tally_pairs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

bool same_places(const std::vector<double>& a, const std::vector<double>& b, const Axis& axis) {
  const double tolerance = 2e-3 * (axis.to() - axis.from()) / static_cast<double>(axis.bins());
  return std::ranges::equal(a, b, [&](double p, double q) { return std::abs(p - q) <= tolerance; });
}

bool same_edges(const Axis& a, const Axis& b) { return same_places(a.edges, b.edges, a); }

bool lies_on_centers(const Lattice& points, const Grid& mesh) {
  const Lattice centers = bin_centers(mesh);
  for (std::size_t i = 0; i < 3; ++i) {
    const bool across_one_bin =
        mesh[i].bins() == 1 && points[i].size() <= 1 &&
        (points[i].empty() || (points[i][0] >= mesh[i].from() && points[i][0] <= mesh[i].to()));
    if (!across_one_bin && !same_places(points[i], centers[i], mesh[i])) return false;
  }
  return true;
}

/// A mesh on the data's own bins, else one of their shape, else a dose, else the first.
const TallyResult& tally_for_data(const Compared& side, const Compared& data,
                                  const std::string& name) {
  if (!side.is_run()) return side.result.tallies.front();
  if (!name.empty() || side.result.tallies.empty()) return find_tally(side.result, name);
  const TallyResult& other = data.result.tallies.front();
  return *std::ranges::max_element(side.result.tallies, {}, [&](const TallyResult& tally) {
    if (!is_plain_mesh(tally)) return std::tuple(false, false, false, false);
    const auto alike = [](const Axis& p, const Axis& q) {
      return (p.bins() > 1) == (q.bins() > 1);
    };
    return std::tuple(true, same_bins(tally, other, data.points),
                      std::ranges::equal(tally.mesh, other.mesh, alike),
                      tally.score == Score::dose);
  });
}

}  // namespace

std::vector<TallyPair> pair_tallies(const Compared& a, const Compared& b, const std::string& name,
                                    std::string& remarks) {
  if (!a.is_run() || !b.is_run()) {
    const TallyResult& of_a = tally_for_data(a, b, name);
    const TallyResult& of_b = tally_for_data(b, a, name);
    return {{of_a, of_b, b.is_run() ? of_b.name : of_a.name}};
  }
  if (!name.empty()) return {{find_tally(a.result, name), find_tally(b.result, name), name}};

  std::vector<TallyPair> pairs;
  const auto namesake = [](const Compared& side, const TallyResult& tally) {
    const auto found = std::ranges::find(side.result.tallies, tally.name, &TallyResult::name);
    return found == side.result.tallies.end() ? nullptr : &*found;
  };
  for (const TallyResult& tally : a.result.tallies) {
    if (const TallyResult* other = namesake(b, tally)) {
      pairs.push_back({tally, *other, tally.name});
    } else {
      remarks += fmt::format("Only A has the tally {}.\n", in_quotes(tally.name));
    }
  }
  for (const TallyResult& tally : b.result.tallies) {
    if (!namesake(a, tally))
      remarks += fmt::format("Only B has the tally {}.\n", in_quotes(tally.name));
  }
  if (pairs.empty() && !remarks.empty()) {
    throw InputError("the results share no tally; give those to compare the same name.\n" +
                     remarks.substr(0, remarks.size() - 1));
  }
  return pairs;
}

void check_units(const Compared& a, const Compared& b, const TallyPair& pair,
                 std::string& remarks) {
  if (pair.a.units == pair.b.units || pair.a.units.empty() || pair.b.units.empty()) return;
  const std::string text = fmt::format("{} is in {} in A and in {} in B", in_quotes(pair.name),
                                       pair.a.units, pair.b.units);
  if (a.is_run() && b.is_run()) {
    throw InputError(
        text +
        "; give both the same score, or compare their shapes with --gamma 2%,2mm --normalize max");
  }
  remarks += text + ".\n";
}

bool same_bins(const TallyResult& a, const TallyResult& b,
               const std::optional<Lattice>& points_of_b) {
  if (a.type != b.type || a.shape() != b.shape()) return false;
  if (a.energy_bins && !same_edges(*a.energy_bins, *b.energy_bins)) return false;
  if (a.type == TallyType::regions) return a.names == b.names;
  if (a.type == TallyType::detector) return std::ranges::equal(a.pixels, b.pixels, same_edges);
  return points_of_b ? lies_on_centers(*points_of_b, a.mesh)
                     : std::ranges::equal(a.mesh, b.mesh, same_edges);
}

bool is_plain_mesh(const TallyResult& tally) {
  return tally.type == TallyType::mesh && !tally.energy_bins;
}

}  // namespace clatter
