#include "bench/pi.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bench/reduce_sweep.hpp"
#include "bench/repeats.hpp"
#include "bench/timing.hpp"
#include "reduce/reducer.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/stopwatch.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

struct PiVariant {
  std::size_t width;
  Tail tail;
  LaneSum lane_sum;
};

std::vector<PiVariant> variants_of(const PiSweep& sweep) {
  std::vector<PiVariant> variants;
  for (const std::size_t width : sweep.vector_widths) {
    for (const Tail tail : sweep.tails) {
      for (const LaneSum lane_sum : sweep.lane_sums) variants.push_back({width, tail, lane_sum});
    }
  }
  return variants;
}

/// Gives a function that works the integral out.
template <class Value>
std::function<double()> integrator(const Device& device, Reducer<Value>& second_stage,
                                   const PiVariant& choice, std::uint64_t steps) {
  // A launch stays short, and a private sum stays small enough for a float to add to.
  static constexpr std::uint64_t steps_per_launch = 1 << 30;
  constexpr std::size_t steps_per_item = 4096;

  ReductionVariant variant = second_stage.variant();
  variant.vector_width = choice.width;
  ProgramSource source("bench/pi.cl");
  define_reduction(source, device.info(), variant);
  source.define("MASKED_TAIL", choice.tail == Tail::masked ? 1 : 0);
  source.define("LANES_INSIDE", choice.lane_sum == LaneSum::inside ? 1 : 0);
  Kernel<Value, std::uint64_t, std::int32_t, Buffer<Value>> sum_heights({device, source},
                                                                        "sum_heights");
  const Team team = team_for(variant, std::min(steps, steps_per_launch), steps_per_item);
  const Buffer<Value> partials(device, team.groups);
  Buffer<Value> total(device, 1);

  return [=, &second_stage]() mutable {
    const double step = 1 / static_cast<double>(steps);
    double heights = 0;
    for (std::uint64_t first = 0; first < steps; first += steps_per_launch) {
      sum_heights({team.groups, variant.work_group_size}, static_cast<Value>(step), first,
                  static_cast<std::int32_t>(std::min(steps_per_launch, steps - first)), partials);
      second_stage.sum(partials, {0, team.groups}, 256, total);
      heights += total.read()[0];
    }
    return heights * step;
  };
}

template <class Value>
void time_integrals(const Device& device, const PiSweep& sweep, Rows& table, Observer& observer) {
  const DeviceInfo& info = device.info();
  observer.begin(
      fmt::format("Building and timing the integrals in {}", name_of(sum_type_of<Value>)), 0);
  ReductionVariant usual = usual_variant(info, sum_type_of<Value>);
  Reducer<Value> second_stage(device, usual);
  const std::vector<PiVariant> variants = variants_of(sweep);
  std::vector<std::function<double()>> integrals;
  const Stopwatch clock;
  for (const PiVariant& variant : variants) {
    integrals.push_back(integrator(device, second_stage, variant, sweep.steps));
    observer.update(integrals.size(), variants.size(), integrals.size() / clock.seconds(),
                    "builds");
  }
  const auto seconds =
      seconds_in_turns(device, {integrals.begin(), integrals.end()}, {.seconds = 0.02});

  usual.loop = ReductionLoop::strided;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    usual.vector_width = variants[i].width;
    Row& row = table.emplace_back(variant_row(usual));
    add_repeats(row, seconds[i]);
    const double value = integrals[i]();
    row.cells.insert(
        row.cells.end(),
        {{"tail", std::string(name_of(variants[i].tail))},
         {"lane_sum", std::string(name_of(variants[i].lane_sum))},
         {"n", sweep.steps},
         {"steps_per_second", static_cast<double>(sweep.steps) / row.number("seconds")},
         {"value", value},
         {"relative_error", std::abs(value / std::numbers::pi - 1)},
         {"preferred_width", std::is_same_v<Value, float> ? info.preferred_float_width
                                                          : info.preferred_double_width}});
  }
}

}  // namespace

Benchmark bench_pi(const Device& device, PiSweep sweep, Observer& observer,
                   const Interim& interim) {
  const DeviceInfo& info = device.info();
  if (sweep.steps == 0) sweep.steps = info.kind == DeviceKind::gpu ? 4'000'000'000 : 100'000'000;
  if (sweep.types.empty()) sweep.types = {SumType::float32, SumType::float64};
  if (sweep.vector_widths.empty()) sweep.vector_widths = {load_widths.begin(), load_widths.end()};
  if (sweep.tails.empty()) sweep.tails = {Tail::scalar};
  if (sweep.lane_sums.empty()) sweep.lane_sums = {LaneSum::after};
  if (std::ranges::count(sweep.types, SumType::uint64) > 0) {
    throw InputError("the integral needs floating point; give --types float, double or both");
  }

  Benchmark benchmark(BenchmarkKind::pi, info);
  for (const SumType type : sweep.types) {
    try {
      const auto time = type == SumType::float32 ? time_integrals<float> : time_integrals<double>;
      time(device, sweep, benchmark.table, observer);
      if (interim) interim(benchmark);
    } catch (const InputError& error) {
      benchmark.note_unavailable(error.what());
    }
  }
  if (benchmark.table.empty()) throw InputError(benchmark.unavailable.at(0));
  return benchmark;
}

std::string pi_variant_name(const Row& row, const Rows& table) {
  const auto varies = [&](const char* column) {
    return row.has(column) && distinct(table, column).size() > 1;
  };
  return "width " + row.text("vector_width") +
         (varies("tail") ? ", " + row.text("tail") + " tail" : "") +
         (varies("lane_sum") ? ", summed " + row.text("lane_sum") : "");
}

std::string pi_summary(const Benchmark& benchmark) {
  constexpr auto left = TextTable::Align::left;
  TextTable table({{"type", left},
                   {"", left},
                   {"steps/s"},
                   {"spread"},
                   {"value"},
                   {"error"},
                   {"against the fastest", left}});
  std::string preferences;
  for (const Cell& type : distinct(benchmark.table, "type")) {
    const Rows rows = rows_where(benchmark.table, "type", type);
    const Row best = row_with_least(rows, "seconds");
    for (const Row& row : rows) {
      table.add_row({row.text("type"), pi_variant_name(row, rows),
                     fmt::format("{:.2e}", row.number("steps_per_second")), spread_text(row),
                     fmt::format("{:.15f}", row.number("value")),
                     fmt::format("{:.1e}", row.number("relative_error")),
                     row == best ? "" : Speedup(row, best).text()});
    }
    preferences += fmt::format("For {}, the device prefers width {}.\n", cell_text(type),
                               best.text("preferred_width"));
  }
  return fmt::format("{}\nThe midpoint rule for 4/(1+x^2) in {} steps\n{}\n{}",
                     repeats_note(benchmark.table.front()), benchmark.table.front().text("n"),
                     table.text(2), preferences);
}

}  // namespace clatter
