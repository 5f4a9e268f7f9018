#include "result/analysis/tally_pairs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "result/analysis/sparse_entries.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

template <class Check>
void about(const char* subject, Check check) {
  try {
    check();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", subject, error.what()));
  }
}

bool same_indices(const Coordinate& a, const Coordinate& b) {
  if (a.name != b.name || a.size != b.size || a.labels != b.labels) return false;
  if (!a.is_binned()) return true;
  if (!a.points.empty() && b.points.empty()) return same_indices(b, a);
  const double tolerance = 2e-3 * (a.bins.to() - a.bins.from()) / static_cast<double>(a.size);
  const auto near = [&](double p, double q) { return std::abs(p - q) <= tolerance; };
  if (b.points.empty()) return std::ranges::equal(a.bins.edges, b.bins.edges, near);
  // NaN, where a curve does not say where it lies, is in any single bin.
  if (a.size == 1)
    return !a.points.empty() || !(b.points[0] < a.bins.from() || b.points[0] > a.bins.to());
  for (std::size_t i = 0; i < a.size; ++i) {
    if (!near(a.position(i), b.position(i))) return false;
  }
  return true;
}

/// Without values. Against an image, a detector is the volume that it is exported as.
Array form_for(const Array& tally, const Array& data) {
  const std::optional<Grid> grid =
      data.type == image_type && !tally.mesh() ? tally.image_grid() : std::nullopt;
  return {.axes = grid ? mesh_axes(*grid) : tally.axes};
}

/// A mesh on the data's own bins, else one of their shape, else a dose, else the first.
const Array& tally_for_data(const Result& side, const Result& data, const std::string& name) {
  if (!is_run(side)) return side.tallies.front();
  if (!name.empty() || side.tallies.empty()) return find_tally(side, name);
  const Array& other = data.tallies.front();
  return *std::ranges::max_element(side.tallies, {}, [&](const Array& tally) {
    const Array form = form_for(tally, other);
    if (!form.mesh()) return std::tuple(false, false, false, false);
    const auto alike = [](const Coordinate& p, const Coordinate& q) {
      return (p.size > 1) == (q.size > 1);
    };
    return std::tuple(true, same_bins(form, other),
                      std::ranges::equal(form.axes, other.axes, alike), tally.score == Score::dose);
  });
}

/// A plan's dose is compared with that of the same beams, for as many fractions as an RTDOSE has.
void match_plan(const RunInfo& run, Array& dose, const std::optional<DoseLabel>& label,
                std::string& remarks) {
  if (!label) return;
  about("the RTDOSE", [&] { require_same_beams(*label, run.beams); });
  const std::uint64_t wanted = label->one_fraction ? 1 : run.planned_fractions;
  if (wanted == 0 || run.fractions == 0 || wanted == run.fractions) return;
  multiply(dose, static_cast<double>(wanted) / static_cast<double>(run.fractions));
  remarks += fmt::format("The run is scaled from {} to the RTDOSE's {} fractions.\n", run.fractions,
                         wanted);
}

TallyPair pair_with_data(const Result& a, const Result& b, const std::string& name,
                         std::string& remarks) {
  const Array& of_a = tally_for_data(a, b, name);
  const Array& of_b = tally_for_data(b, a, name);
  TallyPair pair = make_pair(a, of_a, b, of_b, is_run(b) ? of_b.name : of_a.name);
  if (is_run(a)) match_plan(a.run, pair.a, b.label, remarks);
  if (is_run(b)) match_plan(b.run, pair.b, a.label, remarks);
  pair.a.axes = form_for(of_a, of_b).axes;
  pair.b.axes = form_for(of_b, of_a).axes;
  if (of_a.type == dose_3d_type || of_b.type == dose_3d_type) {
    remarks +=
        "A .3ddose does not say what its dose is for. DOSXYZnrc's beam sources give it per "
        "incident\n"
        "fluence, in Gy cm2: multiply a dose per particle by the field's area, with `scale: "
        "{particles: AREA}`.\n";
  }
  return pair;
}

}  // namespace

TallyPair make_pair(const Result& a, const Array& of_a, const Result& b, const Array& of_b,
                    std::string name) {
  if (is_run(a) && is_run(b) && !(a.run.scale && b.run.scale)) return {of_a, of_b, std::move(name)};
  return {absolute(a, of_a), absolute(b, of_b), std::move(name)};
}

std::vector<TallyPair> pair_tallies(const Result& a, const Result& b, const std::string& name,
                                    std::string& remarks) {
  about("the reference", [&] { require_same_scan(b.scan, a.scan); });
  require_whole(a);
  require_whole(b);
  std::vector<TallyPair> pairs;
  if (!is_run(a) || !is_run(b)) {
    pairs.push_back(pair_with_data(a, b, name, remarks));
    return pairs;
  }
  if (a.matrix && b.matrix && (name.empty() || name == a.matrix->form.name)) {
    const auto [of_a, of_b] = hot_entries(*a.matrix, *b.matrix);
    pairs.push_back(make_pair(a, of_a, b, of_b, of_a.name));
    if (!name.empty()) return pairs;
  }
  if (!name.empty()) {
    pairs.push_back(make_pair(a, find_tally(a, name), b, find_tally(b, name), name));
    return pairs;
  }
  const auto namesake = [](const Result& side, const Array& tally) {
    const auto found = std::ranges::find(side.tallies, tally.name, &Array::name);
    return found == side.tallies.end() ? nullptr : &*found;
  };
  for (const Array& tally : a.tallies) {
    if (const Array* other = namesake(b, tally)) {
      pairs.push_back(make_pair(a, tally, b, *other, tally.name));
    } else {
      remarks += fmt::format("Only A has the tally {}.\n", in_quotes(tally.name));
    }
  }
  for (const Array& tally : b.tallies) {
    if (!namesake(a, tally))
      remarks += fmt::format("Only B has the tally {}.\n", in_quotes(tally.name));
  }
  if (pairs.empty() && !remarks.empty()) {
    throw InputError("the results share no tally; give those to compare the same name.\n" +
                     remarks.substr(0, remarks.size() - 1));
  }
  return pairs;
}

void check_units(const Result& a, const Result& b, const TallyPair& pair, std::string& remarks) {
  if ((a.label && a.label->relative) || (b.label && b.label->relative))
    throw InputError(
        "the RTDOSE's DoseUnits are not GY; export it in gray, or compare the shapes with --gamma "
        "3%,3mm --normalize max");
  if (pair.a.units == pair.b.units || pair.a.units.empty() || pair.b.units.empty()) return;
  const std::string text = fmt::format("{} is in {} in A and in {} in B", in_quotes(pair.name),
                                       pair.a.units, pair.b.units);
  if (is_run(a) && is_run(b)) {
    throw InputError(
        text +
        "; give both the same score, or compare their shapes with --gamma 2%,2mm --normalize max");
  }
  remarks += text + ".\n";
}

bool same_bins(const Array& a, const Array& b) {
  return std::ranges::equal(a.axes, b.axes, same_indices);
}

}  // namespace clatter
