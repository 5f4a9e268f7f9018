#include "io/tables/tally_csv.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/tables/cells.hpp"
#include "support/names.hpp"

namespace clatter {
namespace {

/// Some columns, each followed by a comma, for one of a tally's axes.
struct CsvColumns {
  std::string headings;
  std::vector<std::string> cells;  // one for each index
  std::size_t stride = 1;
};

std::string index_cells(const Coordinate& axis, std::size_t i) {
  if (!axis.is_binned()) return axis.labels.empty() ? std::to_string(i) : csv_cell(axis.labels[i]);
  if (!axis.is_length())
    return fmt::format("{:.12g},{:.12g}", axis.bins.edges[i], axis.bins.edges[i + 1]);
  const bool zero = std::abs(axis.position(i)) < 1e-9 * axis.bins.width(i);
  return fmt::format("{:.12g}", zero ? 0 : axis.position(i));
}

CsvColumns index_columns(const Coordinate& axis, std::size_t stride) {
  CsvColumns columns{.headings = !axis.is_binned()  ? axis.noun()
                                 : axis.is_length() ? axis.name + "_cm"
                                                    : fmt::format("{0}_low_{1},{0}_high_{1}",
                                                                  axis.name, axis.unit),
                     .stride = stride};
  for (std::size_t i = 0; i < axis.size; ++i) columns.cells.push_back(index_cells(axis, i));
  return columns;
}

CsvColumns figure_column(const Column& figures, std::size_t stride) {
  CsvColumns column{.headings = figures.name + (figures.unit == "1" ? "" : '_' + figures.unit),
                    .stride = stride};
  for (const double value : figures.values) column.cells.push_back(fmt::format("{:.9g}", value));
  return column;
}

}  // namespace

void write_csv(std::ostream& out, const Array& tally) {
  // Scripts find the values by position, so a column that only some runs have comes after them.
  std::vector<CsvColumns> leading;
  std::vector<CsvColumns> trailing;
  for (auto axis = tally.axes.rbegin(); axis != tally.axes.rend(); ++axis) {
    leading.push_back(index_columns(*axis, tally.stride(*axis)));
    for (const Column& figures : axis->columns) {
      (figures.unit == "1" ? trailing : leading)
          .push_back(figure_column(figures, tally.stride(*axis)));
    }
  }
  const std::string unit = tally.units == "1" || tally.units.empty() ? ""
                           : tally.units.starts_with("1/") ? "_per_" + tally.units.substr(2)
                                                           : '_' + tally.units;
  for (const CsvColumns& each : leading) out << each.headings << ',';
  out << name_of(tally.score) << unit << ",stderr" << unit;
  for (const CsvColumns& each : trailing) out << ',' << each.headings;
  out << '\n';
  for (std::size_t bin = 0; bin < tally.mean.size(); ++bin) {
    const auto cell = [&](const CsvColumns& each) -> const std::string& {
      return each.cells[bin / each.stride % each.cells.size()];
    };
    for (const CsvColumns& each : leading) out << cell(each) << ',';
    out << fmt::format("{},{}", tally.mean[bin], tally.error[bin]);
    for (const CsvColumns& each : trailing) out << ',' << cell(each);
    out << '\n';
  }
}

}  // namespace clatter
