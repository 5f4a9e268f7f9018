#include "io/deck/curve_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/tables/table.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

using Points = std::vector<std::array<double, 2>>;

/// What a 1 in the column stands for.
double column_unit(const Table& table, std::size_t column, Dimension dimension) {
  static const std::map<Dimension, std::vector<std::string>> words{
      {Dimension::angle, {"rad", "radians", "deg", "degrees"}},
      {Dimension::length, {"mm", "cm", "um"}},
      {Dimension::energy, {"kev", "mev", "ev"}}};
  if (!words.contains(dimension))
    return table.heading(column).find('%') == std::string::npos ? 1 : 0.01;
  const std::optional<std::string> word = table.heading_word(column, words.at(dimension));
  if (!word && dimension == Dimension::energy)
    table.fail("head the energies with their unit, as in \"energy (keV)\"");
  if (!word && dimension == Dimension::angle &&
      table.heading_word(column, {"z", "mm", "cm", "position", "view"}))
    table.fail("the first column has to hold angles; for a position, that is 360 z / feed");
  return parse_quantity("1 " + replaced(word.value_or(""), "radians", "rad"), dimension);
}

std::vector<std::size_t> rows_of_group(const Table& table, const std::optional<Value>& group) {
  const bool grouped = !parse_number(replaced(replaced(table.cell(0, 0), ",", "."), "%", ""));
  std::vector<std::string> groups;
  for (std::size_t row = 0; grouped && row < table.rows(); ++row) {
    if (std::ranges::count(groups, table.cell(row, 0)) == 0) groups.push_back(table.cell(row, 0));
  }
  if (!group && groups.size() > 1)
    table.fail(fmt::format("it holds {}; choose one with `name`", listed(groups)));
  if (group && !grouped) group->fail("the table has no column of names; remove this");
  const std::string wanted = group ? groups[group->choice(groups)] : table.cell(0, 0);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!grouped || table.cell(row, 0) == wanted) rows.push_back(row);
  }
  return rows;
}

Points table_points(const Table& table, Dimension x, Dimension y,
                    const std::optional<Value>& group) {
  const std::vector<std::size_t> rows = rows_of_group(table, group);
  std::vector<std::size_t> columns = table.numeric_columns();
  const auto is_empty = [&](std::size_t column) {
    return std::ranges::all_of(rows,
                               [&](std::size_t row) { return table.number(row, column) == 0; });
  };
  if (columns.size() > 2) std::erase_if(columns, is_empty);
  if (columns.size() != 2) table.fail("keep two columns of numbers");
  const std::vector<std::string> x_words{"angle", "deg", "degrees", "rad", "energy", "kev", "mev"};
  if (table.heading_word(columns[1], x_words) && !table.heading_word(columns[0], x_words))
    std::swap(columns[0], columns[1]);
  Points points;
  for (const std::size_t row : rows) {
    const bool has_sign = table.cell(row, columns[1]).ends_with('%');
    points.push_back(
        {table.number(row, columns[0]) * column_unit(table, columns[0], x),
         table.number(row, columns[1]) * (has_sign ? 1 : column_unit(table, columns[1], y))});
  }
  return points;
}

}  // namespace

Curve read_curve(const Value& given, Dimension x, Dimension y, const std::optional<Value>& group) {
  Points points;
  if (given.is_list()) {
    for (const Value& item : given.items()) {
      const std::vector<Value> pair = item.items(2, "[10, 0.5]");
      points.push_back({pair[0].quantity(x), pair[1].quantity(y)});
    }
  } else {
    points = given.read_file([&](const std::filesystem::path& path) {
      return table_points(Table(read_text_lines(path), path.string()), x, y, group);
    });
  }
  std::ranges::sort(points);
  Curve curve;
  for (const auto& [at, value] : points) {
    if (!curve.x.empty() && at == curve.x.back())
      given.fail(fmt::format("two rows are for {:g}; keep one", at));
    if (value < 0) given.fail(fmt::format("the value at {:g} is negative", at));
    curve.x.push_back(at);
    curve.y.push_back(value);
  }
  if (points.size() < 2) given.fail("give at least two rows");
  return curve;
}

}  // namespace clatter
