#include "bench/report.hpp"

#include <fmt/core.h>

#include "bench/kernel_report.hpp"
#include "bench/layouts_summary.hpp"
#include "bench/local_memory.hpp"
#include "bench/pi.hpp"
#include "bench/reduce.hpp"
#include "support/names.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

std::string findings(const Benchmark& benchmark) {
  switch (benchmark.kind) {
    case BenchmarkKind::layouts:
      return layouts_summary(benchmark);
    case BenchmarkKind::reduce:
      return reduce_summary(benchmark);
    case BenchmarkKind::pi:
      return pi_summary(benchmark);
    case BenchmarkKind::kernels:
      return kernels_summary(benchmark);
    case BenchmarkKind::local_memory:
      break;
  }
  return local_memory_summary(benchmark);
}

std::string inexact_sums(const Rows& rows) {
  const std::size_t wrong = rows.size() - rows_where(rows, "relative_error", 0.0).size();
  return wrong == 0 ? "" : fmt::format("{} sums that must be exact are not", wrong);
}

}  // namespace

std::string command_of(BenchmarkKind kind) {
  return fmt::format("{}{}", kind == BenchmarkKind::kernels ? "" : "bench ", name_of(kind));
}

std::string summary(const Benchmark& benchmark) {
  std::string text = printable(fmt::format("{} on {} ({}, driver {})", command_of(benchmark.kind),
                                           benchmark.device, benchmark.platform, benchmark.driver));
  text += "\n";
  for (const std::string& what : benchmark.unavailable) {
    text += fmt::format("Unavailable: {}\n", printable(what));
  }
  text += findings(benchmark);
  if (const std::string wrong = failure(benchmark); !wrong.empty()) {
    text += fmt::format("\nFAILED: {}. That is a fault in clatter or in the driver.\n", wrong);
  }
  return text;
}

std::string failure(const Benchmark& benchmark) {
  if (benchmark.kind == BenchmarkKind::layouts) {
    Rows all = benchmark.table;
    all.insert(all.end(), benchmark.in_flight.begin(), benchmark.in_flight.end());
    return digest_failure(all);
  }
  if (benchmark.kind == BenchmarkKind::local_memory) return inexact_sums(benchmark.table);
  if (benchmark.kind == BenchmarkKind::reduce) {
    Rows all = benchmark.table;
    all.insert(all.end(), benchmark.segments.begin(), benchmark.segments.end());
    return inexact_sums(rows_where(all, "type", "uint64"));
  }
  return {};
}

}  // namespace clatter
