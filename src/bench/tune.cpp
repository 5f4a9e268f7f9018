#include "bench/tune.hpp"

#include <fmt/format.h>

#include "bench/layouts.hpp"
#include "bench/layouts_summary.hpp"
#include "bench/repeats.hpp"
#include "engine/engine.hpp"
#include "engine/engine_choice.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

class Tuner {
 public:
  Tuner(const Deck& deck, const Engine& engine, const RaceRules& rules, Observer& observer)
      : pinned_(deck.settings.engine),
        asked_(deck.settings.engine),
        device_(engine.device().info()),
        race_(deck, engine, rules, observer),
        observer_(observer) {}

  /// Races the best so far against the values that `values_around` gives for its own.
  template <class Value, class Values>
  void try_key(const char* key, std::optional<Value> EngineSettings::*member,
               Values values_around) {
    if (pinned_.*member) return;
    const Value current = (resolve_engine(asked_, device_).*member).value();
    std::vector others{asked_};
    for (const Value& value : values_around(current)) {
      if (value == current) continue;
      others.push_back(asked_);
      others.back().*member = value;
    }
    const Rows rows = run_heat(others);
    const Row fastest = row_with_most(rows, "histories_per_second");
    if (Speedup(fastest, rows.front()).is_faster()) asked_.*member = settings_of(fastest).*member;

    std::vector<std::string> rates;
    for (const Row& row : rows) {
      rates.push_back(fmt::format("{} {:.3g}", row.text(key), row.number("histories_per_second")));
    }
    observer_.note(fmt::format("{}: {}", key, joined(rates)));
  }

  /// A last heat against auto's choice measures the gain afresh, and undoes wins that were luck.
  Tuning outcome() {
    const Rows rows = run_heat({pinned_, asked_});
    const bool gained = Speedup(rows.back(), rows.front()).is_faster();
    const Row& best = gained ? rows.back() : rows.front();
    Tuning tuning{settings_of(best), best.number("histories_per_second"),
                  best.number("histories_per_second") / rows.front().number("histories_per_second"),
                  digest_failure(all_rows_)};
    // Auto fits this to the other keys and to the deck, so it is fixed only where that won.
    tuning.settings.particles_in_flight = (gained ? asked_ : pinned_).particles_in_flight;
    return tuning;
  }

 private:
  Rows run_heat(const std::vector<EngineSettings>& others) {
    Benchmark refusals;
    Rows rows = race_.heat(others, refusals);
    for (const std::string& what : refusals.unavailable) observer_.note("Unavailable: " + what);
    all_rows_.insert(all_rows_.end(), rows.begin(), rows.end());
    return rows;
  }

  EngineSettings pinned_;
  EngineSettings asked_;  // the pins and the changes that won; the rest is on auto
  const DeviceInfo& device_;
  Race race_;
  Observer& observer_;
  Rows all_rows_;
};

}  // namespace

Tuning tune(const Deck& deck, const Engine& engine, const RaceRules& rules, Observer& observer) {
  const DeviceInfo& info = engine.device().info();
  const auto every_value = []<class Enum>(Enum /*current*/) { return all_values<Enum>(); };
  Tuner tuner(deck, engine, rules, observer);
  tuner.try_key("schedule", &EngineSettings::schedule, every_value);
  tuner.try_key("vector_width", &EngineSettings::vector_width,
                [&](std::size_t width) { return vector_widths_to_try(info, width); });
  tuner.try_key("layout", &EngineSettings::layout, every_value);
  tuner.try_key("work_group_size", &EngineSettings::work_group_size,
                [&](std::size_t size) { return group_sizes_to_try(info, size); });
  tuner.try_key("reduction", &EngineSettings::reduction, every_value);
  tuner.try_key("reduction_loop", &EngineSettings::reduction_loop, every_value);
  tuner.try_key("particles_in_flight", &EngineSettings::particles_in_flight, [](std::size_t count) {
    return std::array{(count + 1) / 2, 2 * count, 4 * count};
  });
  return tuner.outcome();
}

}  // namespace clatter
