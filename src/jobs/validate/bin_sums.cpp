#include "jobs/validate/bin_sums.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "jobs/validate/bin_axes.hpp"
#include "jobs/validate/reference_values.hpp"
#include "physics/curve.hpp"
#include "result/normalise.hpp"

namespace clatter {
namespace {

void add_slots_in_range(const BinAxis& axis, const Value& range, std::vector<std::size_t>& slots) {
  const std::vector<Value> ends = range.items(2, "[from, to]");
  const double from = ends[0].quantity(axis.dimension);
  const double to = ends[1].quantity(axis.dimension);
  const std::size_t before = slots.size();
  for (std::size_t slot = 0; slot < axis.centres.size(); ++slot) {
    if (axis.centres[slot] >= from && axis.centres[slot] <= to) slots.push_back(slot);
  }
  if (slots.size() == before) range.fail("no bin has its centre in this range");
}

/// The slots that `where` keeps, in its order. It is a name or a range, or a list of those.
std::vector<std::size_t> kept_slots(const BinAxis& axis, const std::optional<Value>& where) {
  std::vector<std::size_t> slots;
  if (!where) {
    slots.resize(axis.labels.size());
    std::iota(slots.begin(), slots.end(), 0);
    return slots;
  }
  if (where->is_list() && where->items().empty()) where->fail("this chooses no bin");
  const bool named = axis.dimension == Dimension::number;
  const bool several = where->is_list() && (named || where->items()[0].is_list());
  for (const Value& choice : several ? where->items() : std::vector{*where}) {
    if (named) {
      slots.push_back(choice.choice(axis.labels));
    } else {
      add_slots_in_range(axis, choice, slots);
    }
  }
  return slots;
}

/// Turns fluence into kerma: each bin's central energy times a tabulated coefficient.
std::vector<double> kerma_weights(const Value& recipe, const BinAxis& energy,
                                  const CaseFile& file) {
  recipe.allow({"coefficients", "unit"});
  const Value unit_name = recipe.at("unit", "keV");
  const double unit =
      unit_name.blame([&] { return parse_quantity("1 " + unit_name.text(), Dimension::energy); });
  const Value given = recipe.at("coefficients", "air.csv");
  std::vector<std::vector<double>> rows;
  if (given.is_list()) {
    for (const Value& row : given.items()) rows.push_back(read_numbers(row, 2, Dimension::number));
    std::ranges::sort(rows);
  } else {
    const Table table = file.table(given);
    for (std::size_t row = 0; row < table.rows(); ++row)
      rows.push_back({table.number(row, 0), table.number(row, 1)});
  }
  Curve coefficient;
  for (const std::vector<double>& row : rows) {
    coefficient.x.push_back(row[0]);
    coefficient.y.push_back(row[1]);
  }
  std::vector<double> weights;
  weights.reserve(energy.centres.size());
  for (const double centre : energy.centres) {
    weights.push_back(centre / unit * coefficient(centre / unit));
  }
  return weights;
}

/// For each slot of an axis; 0 for one that is not kept.
std::vector<double> slot_weights(const BinAxis& axis, const std::vector<std::size_t>& kept,
                                 const std::optional<Value>& given, const CaseFile& file) {
  std::vector<double> weights(axis.labels.size());
  if (given && given->is_map() && axis.dimension == Dimension::energy) {
    const std::vector<double> all = kerma_weights(*given, axis, file);
    for (const std::size_t slot : kept) weights[slot] = all[slot];
    return weights;
  }
  const std::vector<double> listed =
      given ? read_numbers(*given, kept.size(), Dimension::number) : std::vector(kept.size(), 1.0);
  for (std::size_t i = 0; i < kept.size(); ++i) weights[kept[i]] = listed[i];
  return weights;
}

SumSeries tally_sums(const Value& entry, const Normaliser& normaliser, const CaseFile& file) {
  const Array& tally = normaliser.form();
  const std::size_t first_bin = normaliser.first_bin();
  const std::vector<BinAxis> axes = bin_axes(tally);
  std::vector<std::string> axis_names;
  axis_names.reserve(axes.size());
  for (const BinAxis& axis : axes) axis_names.push_back(axis.name);
  const Value where = entry.get("where", empty_map());
  const Value weights = entry.get("weights", empty_map());
  where.allow(axis_names);
  weights.allow(axis_names);

  std::vector<double> bin_weights(normaliser.bins());
  for (std::size_t bin = 0; bin < bin_weights.size(); ++bin)
    bin_weights[bin] = normaliser.worth(bin);
  for (const BinAxis& axis : axes) {
    const std::vector<double> by_slot =
        slot_weights(axis, kept_slots(axis, where.find(axis.name)), weights.find(axis.name), file);
    for (std::size_t bin = 0; bin < bin_weights.size(); ++bin) {
      bin_weights[bin] *= by_slot[axis.slot_of_bin[bin]];
    }
  }

  const std::optional<Value> along = entry.find("along");
  const BinAxis* const axis = along ? &axes[along->choice(axis_names)] : nullptr;
  std::vector<BinSum> by_slot(axis ? axis->labels.size() : 1);
  for (std::size_t bin = 0; bin < bin_weights.size(); ++bin) {
    if (bin_weights[bin] == 0) continue;
    by_slot[axis ? axis->slot_of_bin[bin] : 0].terms.push_back({first_bin + bin, bin_weights[bin]});
  }
  if (!axis) return {tally.units, {}, by_slot};

  const bool named = axis->dimension == Dimension::number;
  SumSeries result{tally.units};
  if (!named) {
    result.axis = axis->name + (axis->dimension == Dimension::energy  ? " (MeV)"
                                : axis->dimension == Dimension::angle ? " (deg)"
                                                                      : " (cm)");
  }
  for (const std::size_t slot : kept_slots(*axis, where.find(axis->name))) {
    const double x = named ? result.sums.size() : axis->centres[slot];
    result.sums.push_back({x, axis->labels[slot], by_slot[slot].terms});
  }
  return result;
}

}  // namespace

const std::vector<std::string> BinSumReader::keys{"tally", "total", "along", "where", "weights"};

SumSeries BinSumReader::read(const Value& entry) const {
  const Value source = entry.one_of({"tally", "total"});
  const bool total = source.key() == "total";
  const std::vector<Normaliser>& all = total ? normalisers_.totals : normalisers_.tallies;
  std::vector<std::string> known;
  for (const Normaliser& each : all) known.push_back(each.form().name);
  const Normaliser& chosen = all[source.choice(known)];
  if (!total) return tally_sums(entry, chosen, file_);
  entry.forbid({"along", "where", "weights"}, "a total is one number; this is for a `tally`");
  return {"MeV", {}, {{.terms = {{chosen.first_bin(), chosen.worth(0)}}}}};
}

}  // namespace clatter
