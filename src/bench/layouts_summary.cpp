#include "bench/layouts_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/census.hpp"
#include "bench/layouts_verdict.hpp"
#include "bench/repeats.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

std::string percent(double share) { return share > 0 ? fmt::format("{:.0f}%", 100 * share) : "-"; }

std::string kernel_shares(const Row& row) {
  std::vector<std::pair<double, std::string>> kernels;
  double total = 0;
  for (const auto& [column, cell] : row.cells) {
    if (!column.starts_with(kernel_column_prefix)) continue;
    kernels.emplace_back(row.number(column), column.substr(kernel_column_prefix.size()));
    total += kernels.back().first;
  }
  std::ranges::sort(kernels, std::greater{});
  std::vector<std::string> shares;
  for (const auto& [seconds, name] : kernels) {
    if (seconds > 0.005 * total)
      shares.push_back(fmt::format("{} {:.0f}%", name, 100 * seconds / total));
  }
  if (row.has("profiled_seconds")) {
    shares.push_back(
        fmt::format("kernels fill {:.0f}% of it", 100 * total / row.number("profiled_seconds")));
  }
  return joined(shares);
}

std::string rate_lines(const Rows& rows) {
  TextTable table({{"layout", TextTable::Align::left},
                   {"schedule", TextTable::Align::left},
                   {"reduction", TextTable::Align::left},
                   {"width"},
                   {"group"},
                   {"histories/s"},
                   {"spread"},
                   {"B/particle"},
                   {"digest", TextTable::Align::left},
                   {"against auto", TextTable::Align::left}});
  for (const Row& row : fastest_first(rows)) {
    std::vector<std::string> cells;
    for (const std::string& axis : swept_axes()) cells.push_back(row.text(axis));
    cells.insert(cells.end(), {fmt::format("{:.3e}", row.number("histories_per_second")),
                               spread_text(row), row.text("bytes_per_particle"), row.text("digest"),
                               row == rows.front() ? "auto" : Speedup(row, rows.front()).text()});
    table.add_row(cells);
  }
  return table.text(2);
}

std::string kernel_lines(const Rows& rows) {
  TextTable table({{"", TextTable::Align::left}, {"", TextTable::Align::left}});
  for (const Row& row : fastest_first(rows))
    table.add_row({configuration_name(row, rows), kernel_shares(row)});
  return "\nShares of kernel time, in one further run under the device's clock, which slows "
         "launches\n" +
         table.text(2);
}

std::string traffic_lines(const Rows& rows) {
  TextTable table({{"", TextTable::Align::left},
                   {"bank"},
                   {"queues"},
                   {"local"},
                   {"of bandwidth"},
                   {"registers"},
                   {"local B"},
                   {"occupancy"}});
  for (const Row& row : fastest_first(rows)) {
    table.add_row({configuration_name(row, rows), bytes_text(row.number("bank_bytes_per_history")),
                   bytes_text(row.number("queue_bytes_per_history")),
                   bytes_text(row.number("local_bytes_per_history")),
                   fmt::format("{:.1f}%", 100 * row.number("bandwidth_share")),
                   row.number("registers") > 0 ? row.text("registers") : "-",
                   row.text("local_bytes"), percent(row.number("occupancy"))});
  }
  return fmt::format(
      "\nBytes of particle state moved a history; global memory reads {:.1f} GB/s\n{}",
      rows.front().number("read_gigabytes_per_second"), table.text(2));
}

std::string lane_lines(const Rows& rows, const std::string& pass) {
  const std::string prefix = fmt::format("{}{}_", lanes_column_prefix, pass);
  std::vector<TextTable::Column> steps{{"", TextTable::Align::left}};
  for (const auto& [column, cell] : rows.front().cells) {
    if (column.starts_with(prefix)) steps.push_back({column.substr(prefix.size())});
  }
  if (steps.size() == 1) return {};
  TextTable table(steps);
  for (const Row& row : fastest_first(rows)) {
    std::vector cells{configuration_name(row, rows)};
    while (cells.size() < steps.size())
      cells.push_back(percent(row.number(prefix + steps[cells.size()].heading)));
    table.add_row(cells);
  }
  return fmt::format("\nLanes busy in each step of the {} pass\n{}", pass, table.text(2));
}

std::string in_flight_lines(const Rows& rows) {
  if (rows.empty()) return {};
  TextTable table({{"layout", TextTable::Align::left},
                   {"in flight"},
                   {"bank, MB"},
                   {"histories/s"},
                   {"spread"}});
  for (const Row& row : rows) {
    table.add_row({row.text("layout"), row.text("particles_in_flight"),
                   fmt::format("{:.3g}", bank_megabytes(row)),
                   fmt::format("{:.3e}", row.number("histories_per_second")), spread_text(row)});
  }
  return "\nThe event schedule, by particles in flight\n" + table.text(2);
}

}  // namespace

ColumnNames swept_axes() {
  return {"layout", "schedule", "reduction", "vector_width", "work_group_size"};
}

double bank_megabytes(const Row& row) {
  const double bytes = row.number("bytes_per_particle");
  return 1e-6 * row.number("particles_in_flight") *
         (row.text("layout") == "aos" ? 16 * std::ceil(bytes / 16) : bytes);
}

std::string bytes_text(double bytes) {
  return fmt::format("{:.{}f}", bytes, bytes > 0 && bytes < 10 ? 1 : 0);
}

std::string configuration_name(const Row& row, const Rows& table) {
  std::vector<std::string> words{row.text("layout"), row.text("schedule")};
  for (const auto& [column, prefix] :
       {std::pair{"reduction", ""}, {"vector_width", "width "}, {"work_group_size", "group "}}) {
    if (distinct(table, column).size() > 1) words.push_back(prefix + row.text(column));
  }
  return joined(words);
}

std::string digest_failure(const Rows& table) {
  const std::size_t digests = distinct(rows_where(table, "math", "portable"), "digest").size();
  return digests > 1 ? fmt::format("the same histories gave {} different digests", digests) : "";
}

std::string layouts_summary(const Benchmark& benchmark) {
  const Rows& rows = benchmark.table;
  const Row& first = rows.front();
  std::string text =
      benchmark.title.empty() ? "\n" : fmt::format("\n{}\n", printable(benchmark.title));
  text += fmt::format("Each ran the same {} histories in {} timed repeats, with {} math.\n",
                      first.text("histories"), first.text("repeats"), first.text("math"));
  if (first.text("math") != "portable") text += "Only portable math promises one digest.\n";
  text += repeats_note(first);
  text += "aos keeps a particle in float4 records, and soa has an array for each field.\n\n";
  text += rate_lines(rows) + kernel_lines(rows);
  if (first.has("bandwidth_share")) {
    text += traffic_lines(rows) + lane_lines(rows, "photon") + lane_lines(rows, "charged");
  }
  return text + in_flight_lines(benchmark.in_flight) + "\nEach choice\n" +
         layouts_verdict(benchmark) + "\nVerdict\n" + layouts_answer(rows);
}

}  // namespace clatter
