#include "bench/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/bandwidth.hpp"
#include "bench/kernel_report.hpp"
#include "model/engine_keys.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::vector<std::string> step_names(PassKind kind) {
#define CLATTER_EVENT_NAME(NAME) #NAME,
  if (kind == PassKind::photon) return {"birth", "flight", PHOTON_EVENTS(CLATTER_EVENT_NAME)};
  return {"birth", "flight", CHARGED_EVENTS(CLATTER_EVENT_NAME)};
}

EngineSettings counting_for(const Row& row) {
  EngineSettings settings = settings_of(row);
  settings.instrumented = true;
  settings.reduction = Reduction::tree;  // which changes no count, and spares a build
  return settings;
}

/// Counting is slow, so it takes only enough histories to dwarf the tail.
Row count_steps(Race& race, const EngineSettings& settings, std::uint64_t most_histories) {
  const std::uint64_t histories = std::min<std::uint64_t>(
      most_histories, std::max<std::uint64_t>(100 * *settings.particles_in_flight, 200'000));
  Run run = race.start(settings, 1, histories);
  run.advance_one_batch();

  Row counted;
  std::array<double, shared::KINDS_OF_BYTES> bytes{};
  double additions = 0;
  for (const PassProgram& pass : run.simulation().programs()) {
    const shared::Census& census = run.simulation().census(pass.kind);
    for (std::size_t kind = 0; kind < bytes.size(); ++kind)
      bytes[kind] += static_cast<double>(census.bytes[kind]) / static_cast<double>(histories);
    additions += static_cast<double>(census.local_additions) / static_cast<double>(histories);
    const std::vector<std::string> steps = step_names(pass.kind);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      if (census.offered[step] == 0) continue;
      counted.cells.emplace_back(
          fmt::format("{}{}_{}", lanes_column_prefix, name_of(pass.kind), lowercase(steps[step])),
          static_cast<double>(census.busy[step]) / static_cast<double>(census.offered[step]));
    }
  }
  counted.cells.insert(counted.cells.end(),
                       {{"bank_bytes_per_history", bytes[shared::BANK_BYTES]},
                        {"queue_bytes_per_history", bytes[shared::QUEUE_BYTES]},
                        {"local_bytes_per_history", bytes[shared::LOCAL_BYTES]},
                        {"local_additions_per_history", additions}});
  return counted;
}

/// Of its most demanding kernel.
void add_needs(Row& row, Race& race, const Device& device) {
  const EngineSettings settings = settings_of(row);
  const Run run = race.start(settings, 1, 1);
  Rows kernels;
  for (const PassProgram& pass : run.simulation().programs()) {
    for (const Row& kernel : kernel_rows(device, pass, *settings.work_group_size))
      kernels.push_back(kernel);
  }
  for (const char* column : {"registers", "spilled_bytes", "local_bytes"}) {
    row.cells.emplace_back(column, row_with_most(kernels, column).at(column));
  }
  row.cells.emplace_back("occupancy", row_with_least(kernels, "occupancy").at("occupancy"));
}

}  // namespace

double global_state_bytes(const Row& row) {
  return row.number("bank_bytes_per_history") + row.number("queue_bytes_per_history");
}

void add_census(Rows& rows, Race& race, const Device& device, Observer& observer) {
  std::vector<EngineSettings> all;
  std::ranges::transform(rows, std::back_inserter(all), counting_for);
  race.build(all);
  observer.begin("Counting bytes and lanes", 0);
  const double bandwidth = measure_reading(device).gigabytes_per_second;
  std::map<std::string, Row> counted;
  const Stopwatch clock;
  std::size_t done = 0;
  for (Row& row : rows) {
    add_needs(row, race, device);
    const EngineSettings settings = counting_for(row);
    Row& counts = counted[engine_text(settings)];
    if (counts.cells.empty()) {
      counts =
          count_steps(race, settings,
                      static_cast<std::uint64_t>(row.number("histories") / row.number("repeats")));
    }
    row.cells.insert(row.cells.end(), counts.cells.begin(), counts.cells.end());
    const double moved = 1e-9 * global_state_bytes(row) * row.number("histories_per_second");
    row.cells.insert(row.cells.end(), {{"read_gigabytes_per_second", bandwidth},
                                       {"bandwidth_share", moved / bandwidth}});
    ++done;
    observer.update(done, rows.size(), done / clock.seconds(), "counts");
  }
  share_columns(rows, lanes_column_prefix);
}

}  // namespace clatter
