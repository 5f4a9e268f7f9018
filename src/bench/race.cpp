#include "bench/race.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "bench/timing.hpp"
#include "problem/engine_keys.hpp"
#include "results/statistics.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "transport/engine.hpp"
#include "transport/memory.hpp"

namespace clatter {

namespace {

/// The schedules have different kernels, but a table's rows need the same columns.
void share_kernel_columns(Rows& rows) {
  const auto is_kernel = [](const auto& cell) {
    return cell.first.starts_with(kernel_column_prefix);
  };
  std::map<std::string, Cell> zeros;
  for (const Row& row : rows) {
    for (const auto& cell : row.cells) {
      if (is_kernel(cell)) zeros[cell.first] = 0.0;
    }
  }
  for (Row& row : rows) {
    std::map<std::string, Cell> kernels = zeros;
    for (const auto& cell : row.cells) {
      if (is_kernel(cell)) kernels[cell.first] = cell.second;
    }
    std::erase_if(row.cells, is_kernel);
    row.cells.insert(row.cells.end(), kernels.begin(), kernels.end());
  }
}

}  // namespace

Race::Race(const Problem& problem, Device& device, const RaceRules& rules, Progress& progress)
    : problem_(problem), device_(device), rules_(rules), progress_(progress) {}

Race::Entrant Race::enter(const EngineSettings& settings) {
  return {std::make_unique<Simulation>(problem_, settings, device_, silent_)};
}

EngineSettings Race::lead_with(const EngineSettings& settings) {
  field_.push_back(enter(settings));
  return field_.back().simulation->settings();
}

std::size_t Race::most_at_once() const {
  constexpr double bank_and_tables = 2e8;
  const double bytes = device_bytes(problem_) + bank_and_tables;
  return static_cast<std::size_t>(std::max(1.0, 0.6 * device_.info().global_bytes / bytes));
}

Rows Race::heat(const std::vector<EngineSettings>& others, Benchmark& notes) {
  Rows rows;
  std::set<std::string> entered;
  for (const Entrant& leader : field_) entered.insert(engine_text(leader.simulation->settings()));
  const Stopwatch clock;
  for (std::size_t i = 0; i < others.size(); ++i) {
    try {
      if (!entered.insert(engine_text(resolve_engine(others[i], device_.info()))).second) continue;
    } catch (const InputError& error) {
      notes.note_unavailable(error.what());
      continue;
    }
    if (field_.size() >= most_at_once()) time_field(rows);
    try {
      field_.push_back(enter(others[i]));
    } catch (const SystemError& error) {
      notes.note_unavailable(fmt::format("{}: {}", engine_text(others[i]), error.what()));
    }
    progress_.update(i + 1, others.size(), (i + 1) / clock.seconds(), "builds");
  }
  time_field(rows);
  progress_.erase_bar();
  share_kernel_columns(rows);
  return rows;
}

double Race::time_histories(Simulation& simulation, std::uint64_t first, std::uint64_t count) {
  device_.finish();
  const Stopwatch clock;
  simulation.transport(first, count);
  return clock.seconds();
}

/// Gives a rough rate, and leaves nothing in the sums.
double Race::warm_up(Simulation& simulation) {
  const std::uint64_t most = rules_.histories.value_or(max_batch_size);
  std::uint64_t count = std::min<std::uint64_t>(256, most);
  time_histories(simulation, 0, count);
  double seconds = time_histories(simulation, 0, count);
  while (seconds < rules_.seconds / 5 && count < most) {
    count = std::min(4 * count, most);
    seconds = time_histories(simulation, 0, count);
  }
  simulation.take_open_batch();
  return static_cast<double>(count) / seconds;
}

void Race::time_field(Rows& rows) {
  if (field_.empty()) return;
  std::vector<double> rough_rates;
  for (Entrant& entrant : field_) rough_rates.push_back(warm_up(*entrant.simulation));
  if (!rules_.histories) {
    // The slowest may take this many times as long as the fastest should.
    constexpr double patience = 12;
    const Spread rates = spread_of(rough_rates);
    rules_.histories = static_cast<std::uint64_t>(std::clamp(
        rules_.seconds * std::min(rates.most, patience * rates.least), 1.0, 1.0 * max_batch_size));
  }

  // Taking turns spreads any drift in the device's speed over all of them.
  const std::uint64_t count = *rules_.histories;
  const Stopwatch clock;
  std::size_t runs = 0;
  for (std::size_t repeat = 0; repeat < rules_.repeats; ++repeat) {
    for (Entrant& entrant : field_) {
      entrant.rates.push_back(count / time_histories(*entrant.simulation, repeat * count, count));
      entrant.simulation->close_batch();
      ++runs;
      progress_.update(runs, rules_.repeats * field_.size(), runs / clock.seconds(), "runs");
    }
  }
  for (Entrant& entrant : field_) rows.push_back(row_of(entrant));
  field_.clear();
}

Row Race::row_of(Entrant& entrant) {
  Simulation& simulation = *entrant.simulation;
  const EngineSettings& settings = simulation.settings();
  Row row;
  for_each_engine_key(
      [&]<class Value>(const char* key, std::optional<Value> EngineSettings::*member) {
        if constexpr (std::is_enum_v<Value>) {
          row.cells.emplace_back(key, std::string(name_of((settings.*member).value())));
        } else {
          row.cells.emplace_back(key, (settings.*member).value());
        }
      });
  Sums sums{.histories = rules_.repeats * *rules_.histories, .batch_size = *rules_.histories};
  simulation.read(sums);
  const Spread rates = spread_of(entrant.rates);
  row.cells.insert(row.cells.end(), {{"math", std::string(name_of(settings.math))},
                                     {"histories", sums.histories},
                                     {"repeats", rules_.repeats},
                                     {"histories_per_second", rates.median},
                                     {"histories_per_second_min", rates.least},
                                     {"histories_per_second_max", rates.most},
                                     {"digest", digest(sums)},
                                     {"bytes_per_particle", simulation.bytes_per_particle()}});

  // The device's clock slows the launches a little, so it gets a run of its own.
  device_.start_timing();
  simulation.transport(0, *rules_.histories);
  for (const auto& [kernel, seconds] : device_.take_kernel_seconds()) {
    row.cells.emplace_back(std::string(kernel_column_prefix) + kernel, seconds);
  }
  device_.stop_timing();
  return row;
}

EngineSettings settings_of(const Row& row) {
  EngineSettings settings{.math = from_name<Math>(row.text("math")).value()};
  for_each_engine_key(
      [&]<class Value>(const char* key, std::optional<Value> EngineSettings::*member) {
        if constexpr (std::is_enum_v<Value>) {
          settings.*member = from_name<Value>(row.text(key));
        } else {
          settings.*member = static_cast<Value>(row.number(key));
        }
      });
  return settings;
}

bool clearly_faster(const Row& faster, const Row& slower) {
  return faster.number("repeats") >= 3 &&
         faster.number("histories_per_second_min") > slower.number("histories_per_second_max") &&
         faster.number("histories_per_second") > 1.01 * slower.number("histories_per_second");
}

}  // namespace clatter
