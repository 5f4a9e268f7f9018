// What a benchmark measured, as plain values: tables with a row for each configuration that ran.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <functional>
#include "device/device_info.hpp"

namespace clatter {

using Cell = std::variant<std::uint64_t, double, std::string>;

/// A table's rows have the same columns in the same order. Asking for another column throws
/// InputError, since only a damaged file can lack one.
struct Row {
  std::vector<std::pair<std::string, Cell>> cells;

  [[nodiscard]] bool has(std::string_view column) const;
  [[nodiscard]] const Cell& at(std::string_view column) const;
  [[nodiscard]] double number(std::string_view column) const;
  /// A number is written out.
  [[nodiscard]] std::string text(std::string_view column) const;
  bool operator==(const Row&) const = default;
};
using Rows = std::vector<Row>;
using ColumnNames = std::vector<std::string>;

Rows rows_where(const Rows& rows, std::string_view column, const Cell& value);

/// The rows that agree with `model` in the given columns.
Rows rows_like(const Rows& rows, const Row& model, const ColumnNames& columns);

/// A column's values in order of first appearance.
std::vector<Cell> distinct(const Rows& rows, std::string_view column);

/// Throw InputError when there are no rows.
Row row_with_least(const Rows& rows, std::string_view column);
Row row_with_most(const Rows& rows, std::string_view column);

std::string cell_text(const Cell& cell);

/// Gives all rows the columns that begin with `prefix`, with 0 where a row had none.
void share_columns(Rows& rows, std::string_view prefix);

enum class BenchmarkKind { layouts, reduce, pi, local_memory, kernels };
constexpr auto names(BenchmarkKind /*tag*/) {
  return std::array{"layouts", "reduce", "pi", "local-memory", "kernels"};
}

struct Benchmark {
  BenchmarkKind kind = BenchmarkKind::layouts;
  std::string device;
  std::string platform;
  std::string driver;
  std::string title;  // of the deck
  Rows table;
  Rows segments;                         // reduce: the many short reductions
  Rows in_flight;                        // layouts: the event schedule by the size of its bank
  std::vector<std::string> unavailable;  // what was asked for and could not run, and why

  Benchmark() = default;
  Benchmark(BenchmarkKind of_kind, const DeviceInfo& info)
      : kind(of_kind), device(info.name), platform(info.platform), driver(info.driver) {}

  /// Adds each text once.
  void note_unavailable(const std::string& what);
  bool operator==(const Benchmark&) const = default;
};

/// By their names in a file.
inline constexpr std::array<std::pair<const char*, Rows Benchmark::*>, 3> benchmark_tables{
    {{"table", &Benchmark::table},
     {"segments", &Benchmark::segments},
     {"in_flight", &Benchmark::in_flight}}};

/// Is shown a benchmark whenever that has more rows.
using Interim = std::function<void(const Benchmark&)>;

}  // namespace clatter
