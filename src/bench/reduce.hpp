// `bench reduce`: the two-stage reduction alone.
#pragma once

#include "bench/benchmark.hpp"
#include "bench/reduce_sweep.hpp"
#include "device/device.hpp"
#include "support/observer.hpp"

namespace clatter {

/// Throws InputError when none of the sweep can run.
Benchmark bench_reduce(const Device& device, ReduceSweep sweep, Observer& observer,
                       const Interim& interim = {});

/// How each choice matters, about the variant that the most others differ from in just one.
struct ChoiceSurvey {
  struct Choice {
    std::string column;
    std::string label;
    Rows rows;  // these differ from the centre in that column alone
  };
  Row center;  // at the longest length
  std::vector<Choice> choices;
};
ChoiceSurvey survey_choices(const Rows& table);

/// The rows of the centre's length and type that differ from it only in these columns.
Rows rows_around(const Rows& table, const Row& center, const ColumnNames& free);

/// The fastest row for each type and each value of a column.
Rows fastest_of_each(const Rows& rows, std::string_view column);

std::string reduce_summary(const Benchmark& benchmark);

}  // namespace clatter
