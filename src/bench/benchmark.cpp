#include "bench/benchmark.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"

namespace clatter {

namespace {

[[noreturn]] void throw_damaged_table(std::string_view column) {
  throw InputError(
      fmt::format("the benchmark's table has no values of {}; run the benchmark again", column));
}

}  // namespace

bool Row::has(std::string_view column) const {
  return std::ranges::any_of(cells, [&](const auto& cell) { return cell.first == column; });
}

const Cell& Row::at(std::string_view column) const {
  for (const auto& [name, cell] : cells) {
    if (name == column) return cell;
  }
  throw_damaged_table(column);
}

double Row::number(std::string_view column) const {
  const Cell& cell = at(column);
  if (const auto* count = std::get_if<std::uint64_t>(&cell)) return static_cast<double>(*count);
  if (const auto* real = std::get_if<double>(&cell)) return *real;
  throw_damaged_table(column);
}

std::string Row::text(std::string_view column) const { return cell_text(at(column)); }

std::string cell_text(const Cell& cell) {
  return std::visit([](const auto& value) { return fmt::format("{}", value); }, cell);
}

Rows rows_where(const Rows& rows, std::string_view column, const Cell& value) {
  Rows found;
  for (const Row& row : rows) {
    if (row.at(column) == value) found.push_back(row);
  }
  return found;
}

Rows rows_like(const Rows& rows, const Row& model, const ColumnNames& columns) {
  Rows found = rows;
  for (const std::string& column : columns) found = rows_where(found, column, model.at(column));
  return found;
}

std::vector<Cell> distinct(const Rows& rows, std::string_view column) {
  std::vector<Cell> values;
  for (const Row& row : rows) {
    if (std::ranges::count(values, row.at(column)) == 0) values.push_back(row.at(column));
  }
  return values;
}

Row row_with_least(const Rows& rows, std::string_view column) {
  if (rows.empty()) throw_damaged_table(column);
  return *std::ranges::min_element(rows, {}, [&](const Row& row) { return row.number(column); });
}

Row row_with_most(const Rows& rows, std::string_view column) {
  if (rows.empty()) throw_damaged_table(column);
  return *std::ranges::max_element(rows, {}, [&](const Row& row) { return row.number(column); });
}

void share_columns(Rows& rows, std::string_view prefix) {
  const auto is_shared = [&](const auto& cell) { return cell.first.starts_with(prefix); };
  Row zeros;
  for (const Row& row : rows) {
    for (const auto& cell : row.cells) {
      if (is_shared(cell) && !zeros.has(cell.first)) zeros.cells.emplace_back(cell.first, 0.0);
    }
  }
  for (Row& row : rows) {
    Row shared = zeros;
    for (auto& [column, cell] : shared.cells) {
      if (row.has(column)) cell = row.at(column);
    }
    std::erase_if(row.cells, is_shared);
    row.cells.insert(row.cells.end(), shared.cells.begin(), shared.cells.end());
  }
}

void Benchmark::note_unavailable(const std::string& what) {
  if (std::ranges::count(unavailable, what) == 0) unavailable.push_back(what);
}

}  // namespace clatter
