#include "bench/benchmark_csv.hpp"

#include <fmt/format.h>

#include "io/tables/cells.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

const Rows& table_named(const Benchmark& benchmark, std::string_view wanted) {
  std::vector<std::string> names;
  for (const auto& [name, rows] : benchmark_tables) {
    if ((benchmark.*rows).empty()) continue;
    if (name == wanted) return benchmark.*rows;
    names.emplace_back(name);
  }
  throw InputError(fmt::format("--table: this benchmark has no {}; {}", in_quotes(wanted),
                               suggestion(wanted, names)));
}

}  // namespace

std::string benchmark_csv(const Benchmark& benchmark, std::string_view table) {
  const Rows& rows = table_named(benchmark, table);
  std::string text = "device";
  for (const auto& [column, cell] : rows.front().cells) text += ',' + csv_cell(column);
  for (const Row& row : rows) {
    text += '\n' + csv_cell(benchmark.device);
    for (const auto& [column, cell] : row.cells) {
      const auto* words = std::get_if<std::string>(&cell);
      text += ',' + (words ? csv_cell(*words) : cell_text(cell));
    }
  }
  return text + '\n';
}

}  // namespace clatter
