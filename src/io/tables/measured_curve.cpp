#include "io/tables/measured_curve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/tables/table.hpp"
#include "model/figures.hpp"
#include "model/limits.hpp"
#include "result/analysis/comparison.hpp"
#include "support/names.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace clatter {
namespace {

/// Where a curve was measured, in cm.
struct CurvePoints {
  std::size_t axis = 2;
  std::vector<double> positions;
  std::array<std::optional<double>, 3> crossing;  // on the other two axes, where the file says
};

struct CurveColumns {
  std::array<std::optional<std::size_t>, 3> positions;
  std::optional<std::size_t> value;
  std::optional<std::size_t> error;
};

std::optional<std::size_t> axis_by_heading(const Table& table, std::size_t column) {
  if (table.heading_word(column, {"dose", "pdd", "gy", "kerma"})) return std::nullopt;
  if (const auto letter = table.heading_word(column, {"x", "y", "z"})) return letter->front() - 'x';
  if (table.heading_word(column, {"depth"})) return 2;
  // These words may also head the values of such a scan.
  if (column != table.numeric_columns().front() && !table.heading_word(column, {"mm", "cm"}))
    return std::nullopt;
  // As in a water tank under a beam along z.
  if (table.heading_word(column, {"crossline", "crossplane"})) return 0;
  if (table.heading_word(column, {"inline", "inplane"})) return 1;
  if (table.heading_word(column, {"lateral", "offaxis", "oad", "radial", "radius", "r",
                                  "transverse", "diagonal"})) {
    table.fail(
        fmt::format("the heading {} does not say along which axis the scan runs; name it x or y",
                    in_quotes(table.heading(column))));
  }
  return std::nullopt;
}

/// Without headings to go by: the position, the value, and perhaps its standard error.
CurveColumns curve_columns(const Table& table) {
  CurveColumns columns;
  std::vector<std::size_t> others;
  for (const std::size_t column : table.numeric_columns()) {
    const std::optional<std::size_t> axis = axis_by_heading(table, column);
    if (!columns.error && table.heading_word(column, {"stderr", "error", "err", "uncertainty",
                                                      "sigma", "sd", "std"})) {
      columns.error = column;
    } else if (axis && !columns.positions[*axis]) {
      columns.positions[*axis] = column;
    } else {
      others.push_back(column);
    }
  }
  if (columns.positions == CurveColumns{}.positions && !others.empty()) {
    columns.positions[2] = others[0];
    others.erase(others.begin());
  }
  if (others.size() == 2 && !columns.error && table.heading(others[1]).empty()) {
    columns.error = others[1];
    others.pop_back();
  }
  if (others.size() > 1) {
    std::erase_if(others, [&](std::size_t column) {
      return !table.heading_word(column, {"dose", "pdd"});
    });
  }
  if (others.size() != 1) {
    table.fail(
        "cannot tell which column holds the curve; keep a position, a value and perhaps an "
        "uncertainty, headed as in \"z (mm), dose (Gy), error (%)\"");
  }
  columns.value = others[0];
  return columns;
}

/// The power of ten from the unit in a heading to the one used inside.
std::optional<int> heading_exponent(const Table& table, std::size_t column, Dimension dimension) {
  const std::optional<std::string> word = table.heading_word(
      column, dimension == Dimension::length ? std::vector<std::string>{"mm", "cm", "um", "m"}
              : dimension == Dimension::dose ? std::vector<std::string>{"gy", "cgy", "mgy", "ugy"}
                                             : std::vector<std::string>{"mev", "kev", "ev"});
  return word ? unit_exponent(*word, dimension) : std::nullopt;
}

std::vector<double> column_values(const Table& table, std::size_t column, int shift) {
  std::vector<double> values;
  for (std::size_t row = 0; row < table.rows(); ++row)
    values.push_back(table.number(row, column, shift));
  return values;
}

/// Positions are left in the order of the rows.
CurvePoints curve_points(const Table& table, const CurveColumns& columns) {
  CurvePoints points;
  for (std::size_t a = 0; a < 3; ++a) {
    const std::optional<std::size_t> column = columns.positions[a];
    if (!column) continue;
    const std::vector<double> values = column_values(
        table, *column, heading_exponent(table, *column, Dimension::length).value_or(0));
    const auto [least, most] = std::ranges::minmax(values);
    if (std::max(-least, most) > max_length)
      table.fail("its positions are too large; check the unit");
    if (least == most) {
      points.crossing[a] = least;
    } else if (points.positions.empty()) {
      points.axis = a;
      points.positions = values;
    } else {
      table.fail("more than one of x, y and z changes; keep one scan along one axis");
    }
  }
  if (points.positions.empty()) table.fail("a curve needs at least two points at different places");
  return points;
}

void read_curve_values(const Table& table, const CurveColumns& columns, Array& tally) {
  const std::size_t value = columns.value.value();
  const auto in_percent = [&](std::size_t column) {
    return table.heading(column).find('%') != std::string::npos;
  };
  const std::optional<std::string> score =
      table.heading_word(value, {"dose", "kerma", "fluence", "energy"});
  tally.score = from_name<Score>(score.value_or("dose")).value_or(Score::dose);
  const Dimension dimension = tally.score == Score::energy ? Dimension::energy : Dimension::dose;
  const std::optional<int> shift = heading_exponent(table, value, dimension);
  if (shift) tally.units = dimension == Dimension::energy ? "MeV" : "Gy";
  std::ranges::copy(column_values(table, value, shift.value_or(0)), std::back_inserter(tally.mean));
  tally.error.assign(table.rows(), 0);
  if (!columns.error) return;

  // Per cent beside a value that is itself in per cent is a difference, and else a share.
  const std::size_t error = *columns.error;
  const bool relative = table.heading_word(error, {"relative", "rel"}).has_value();
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const bool signed_percent = table.cell(row, error).ends_with('%');
    const bool percent_value = in_percent(value) || table.cell(row, value).ends_with('%');
    const bool share = relative || ((in_percent(error) || signed_percent) && !percent_value);
    const int own_shift = heading_exponent(table, error, dimension).value_or(shift.value_or(0));
    tally.error[row] =
        !share ? table.number(row, error, own_shift)
               : std::abs(tally.mean[row]) *
                     table.number(row, error, in_percent(error) && !signed_percent ? -2 : 0);
    if (tally.error[row] < 0) table.fail(row, "an uncertainty cannot be negative");
  }
}

Axis edges_between(const std::vector<double>& points) {
  Axis axis{{points[0] - (points[1] - points[0]) / 2}};
  for (std::size_t i = 1; i < points.size(); ++i)
    axis.edges.push_back((points[i - 1] + points[i]) / 2);
  axis.edges.push_back(2 * points.back() - axis.to());
  return axis;
}

}  // namespace

Array read_measured_curve(const std::filesystem::path& path) {
  const Table table(read_text_lines(path), path.string());
  const CurveColumns columns = curve_columns(table);
  CurvePoints points = curve_points(table, columns);
  Array tally{.name = path.stem().string(), .type = curve_type};
  read_curve_values(table, columns, tally);

  // Scans are often taken from the bottom of the tank upwards.
  std::vector<std::size_t> order(table.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return points.positions[row]; });
  for (double* list : {points.positions.data(), tally.mean.data(), tally.error.data()}) {
    const std::vector<double> unsorted(list, list + order.size());
    for (std::size_t i = 0; i < order.size(); ++i) list[i] = unsorted[order[i]];
  }
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (points.positions[i] - points.positions[i - 1] >= min_length) continue;
    table.fail(order[i],
               "an earlier row has the same position; keep one scan, with each point once");
  }

  for (const std::size_t a : {2, 1, 0}) {
    const double at = points.crossing[a].value_or(0);
    const bool along = a == points.axis;
    tally.axes.push_back(
        binned_axis(axis_names[a], "cm",
                    along ? edges_between(points.positions) : Axis{{at - 0.05, at + 0.05}}));
    tally.axes.back().points =
        along ? points.positions : std::vector{points.crossing[a].value_or(NAN)};
  }
  return tally;
}

}  // namespace clatter
