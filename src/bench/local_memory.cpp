#include "bench/local_memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "bench/repeats.hpp"
#include "bench/timing.hpp"
#include "device/program.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

constexpr std::size_t local_records = 512;
constexpr std::size_t reads_per_round = 8;

struct LocalAccess {
  const char* layout;
  const char* access;
  std::size_t fields;
};

/// What a work-item's reads add up to. The values are small integers, so it is exact.
float expected_sum(const std::vector<float>& fields, std::size_t fields_read, std::size_t item,
                   std::size_t rounds) {
  constexpr std::size_t span = local_records / 2;
  float sum = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t read = 0; read < reads_per_round; ++read) {
      const std::size_t record = (item + round) % span + read * (span / reads_per_round);
      for (std::size_t field = 0; field < fields_read; ++field) sum += fields[4 * record + field];
    }
  }
  return sum;
}

}  // namespace

Benchmark bench_local_memory(const Device& device) {
  const DeviceInfo& info = device.info();
  const Launch launch{16 * info.compute_units,
                      std::min<std::size_t>(256, info.max_work_group_size)};
  const std::uint32_t rounds = info.kind == DeviceKind::other ? 3 : 1000;
  const Program program(device, ProgramSource("bench/local_memory.cl")
                                    .define("WORK_GROUP_SIZE", launch.group_size)
                                    .define("RECORDS", local_records)
                                    .define("READS_PER_ROUND", reads_per_round));
  std::mt19937 random(1);
  std::vector<float> fields(4 * local_records);
  for (float& field : fields) field = static_cast<float>(1 + random() % 100);
  const Buffer<float> input(device, fields);

  Benchmark benchmark(BenchmarkKind::local_memory, info);
  std::vector<Call> calls;
  for (const auto& [layout, access, fields_read] : {LocalAccess{"aos", "one_field", 1},
                                                    {"soa", "one_field", 1},
                                                    {"aos", "each_field", 4},
                                                    {"soa", "each_field", 4},
                                                    {"aos", "whole_record", 4}}) {
    Kernel<Buffer<float>, std::uint32_t, Buffer<float>> kernel(
        program, fmt::format("{}_{}", layout, access));
    Buffer<float> output(device, launch.groups * launch.group_size);
    output.zero();
    calls.emplace_back([=]() mutable { kernel(launch, input, rounds, output); })();

    const std::vector<float> sums = output.read();
    double error = 0;
    for (std::size_t item = 0; item < launch.group_size; ++item) {
      const double expected = expected_sum(fields, fields_read, item, rounds);
      for (std::size_t i = item; i < sums.size(); i += launch.group_size) {
        error = std::max(error, std::abs(sums[i] / expected - 1));
      }
    }
    const std::uint64_t bytes =
        sums.size() * rounds * reads_per_round * fields_read * sizeof(float);
    benchmark.table.push_back({{{"layout", layout},
                                {"access", access},
                                {"work_group_size", launch.group_size},
                                {"bytes", bytes},
                                {"local_bytes", kernel.resources().local_bytes},
                                {"relative_error", error}}});
  }
  const auto seconds = seconds_in_turns(device, calls, {.repeats = 21, .seconds = 0.01});
  for (std::size_t i = 0; i < calls.size(); ++i) {
    Row& row = benchmark.table[i];
    add_repeats(row, seconds[i]);
    row.cells.emplace_back("gigabytes_per_second",
                           1e-9 * row.number("bytes") / row.number("seconds"));
  }
  return benchmark;
}

std::string local_memory_summary(const Benchmark& benchmark) {
  constexpr auto left = TextTable::Align::left;
  TextTable table({{"layout", left}, {"access", left}, {"GB/s"}, {"spread"}, {"error"}});
  for (const Row& row : benchmark.table) {
    table.add_row({row.text("layout"), row.text("access"),
                   fmt::format("{:.1f}", row.number("gigabytes_per_second")), spread_text(row),
                   fmt::format("{:.1g}", row.number("relative_error"))});
  }
  const auto row = [&](const char* layout, const char* access) {
    const Rows rows = rows_where(rows_where(benchmark.table, "layout", layout), "access", access);
    return row_with_least(rows, "seconds");
  };
  TextTable ratios({{"", left}, {"", left}});
  for (const auto& [what, of_soa, of_aos] :
       {std::array{"One field", "one_field", "one_field"},
        {"Each field in turn", "each_field", "each_field"},
        {"Each field, against one float4", "each_field", "whole_record"}}) {
    ratios.add_row({what, Speedup(row("soa", of_soa), row("aos", of_aos)).text()});
  }
  return fmt::format(
      "{}\nRecords of four floats, as float4 (aos) or as an array a field (soa)\n{}\n"
      "The rate of soa over that of aos\n{}",
      repeats_note(benchmark.table.front()), table.text(2), ratios.text(2));
}

}  // namespace clatter
