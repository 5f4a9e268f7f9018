#include "app/bench/pi.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/bench/reduce_sweep.hpp"
#include "app/bench/timing.hpp"
#include "reduce/reducer.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

template <class Value>
Row time_integral(const Device& device, Reducer<Value>& second_stage, std::size_t width,
                  std::uint64_t steps) {
  // A launch stays short, and a private sum stays small enough for a float to add to.
  constexpr std::uint64_t steps_per_launch = 1 << 30;
  constexpr std::size_t steps_per_item = 4096;

  ReductionVariant variant = second_stage.variant();
  variant.vector_width = width;
  ProgramSource source("bench/pi.cl");
  define_reduction(source, device.info(), variant);
  Kernel<Value, std::uint64_t, std::uint64_t, std::uint64_t, Buffer<Value>> sum_heights(
      {device, source}, "sum_heights");
  const Team team = team_for(variant, std::min(steps, steps_per_launch), steps_per_item);
  const Buffer<Value> partials(device, team.groups);
  Buffer<Value> total(device, 1);

  const double step = 1 / static_cast<double>(steps);
  double heights = 0;
  const auto integrate = [&] {
    heights = 0;
    for (std::uint64_t first = 0; first < steps; first += steps_per_launch) {
      sum_heights({team.groups, variant.work_group_size}, static_cast<Value>(step), first,
                  std::min(first + steps_per_launch, steps), team.steps, partials);
      second_stage.sum(partials, {0, team.groups}, 256, total);
      heights += total.read()[0];
    }
  };
  const double seconds = seconds_per_call(device, integrate, 0.1);

  const DeviceInfo& info = device.info();
  Row row = variant_row(variant);
  row.cells.insert(
      row.cells.end(),
      {{"n", steps},
       {"seconds", seconds},
       {"steps_per_second", static_cast<double>(steps) / seconds},
       {"value", heights * step},
       {"relative_error", std::abs(heights * step / std::numbers::pi - 1)},
       {"preferred_width",
        std::is_same_v<Value, float> ? info.preferred_float_width : info.preferred_double_width}});
  return row;
}

}  // namespace

Benchmark bench_pi(const Device& device, PiSweep sweep, Observer& observer) {
  const DeviceInfo& info = device.info();
  if (sweep.steps == 0) sweep.steps = info.kind == DeviceKind::gpu ? 4'000'000'000 : 100'000'000;
  if (sweep.types.empty()) sweep.types = {SumType::float32, SumType::float64};
  if (sweep.vector_widths.empty()) sweep.vector_widths = {load_widths.begin(), load_widths.end()};
  if (std::ranges::count(sweep.types, SumType::uint64) > 0) {
    throw InputError("the integral needs floating point; give --types float, double or both");
  }

  Benchmark benchmark(BenchmarkKind::pi, info);
  const Stopwatch clock;
  const auto time_type = [&]<class Value>(Value /*tag*/) {
    if (std::ranges::count(sweep.types, sum_type_of<Value>) == 0) return;
    try {
      Reducer<Value> second_stage(device, usual_variant(info, sum_type_of<Value>));
      for (const std::size_t width : sweep.vector_widths) {
        benchmark.table.push_back(time_integral(device, second_stage, width, sweep.steps));
        const std::size_t done = benchmark.table.size();
        observer.update(done, sweep.types.size() * sweep.vector_widths.size(),
                        done / clock.seconds(), "variants");
      }
    } catch (const InputError& error) {
      benchmark.note_unavailable(error.what());
    }
  };
  time_type(float{});
  time_type(double{});
  if (benchmark.table.empty()) throw InputError(benchmark.unavailable.at(0));
  return benchmark;
}

std::string pi_summary(const Benchmark& benchmark) {
  TextTable table({{"type", TextTable::Align::left}, {"width"}, {"steps/s"}, {"value"}, {"error"}});
  for (const Row& row : benchmark.table) {
    table.add_row({row.text("type"), row.text("vector_width"),
                   fmt::format("{:.2e}", row.number("steps_per_second")),
                   fmt::format("{:.15f}", row.number("value")),
                   fmt::format("{:.1e}", row.number("relative_error"))});
  }
  std::string text = fmt::format("\nThe midpoint rule for 4/(1+x^2) in {} steps\n{}\n",
                                 benchmark.table.front().text("n"), table.text(2));
  for (const Cell& type : distinct(benchmark.table, "type")) {
    const Rows rows = rows_where(benchmark.table, "type", type);
    const Row best = row_with_least(rows, "seconds");
    text += fmt::format("{}: width {} is fastest; the device prefers {}", cell_text(type),
                        best.text("vector_width"), best.text("preferred_width"));
    for (const Row& preferred : rows_where(rows, "vector_width", best.at("preferred_width"))) {
      if (preferred == best) continue;
      text += fmt::format(", which takes {:.2f}x as long",
                          preferred.number("seconds") / best.number("seconds"));
    }
    text += ".\n";
  }
  return text;
}

}  // namespace clatter
