#include "bench/reduce.hpp"

#include <fmt/format.h>

#include <deque>
#include <numeric>
#include <optional>
#include <random>
#include <set>

#include "bench/bandwidth.hpp"
#include "bench/reduce_input.hpp"
#include "bench/repeats.hpp"
#include "bench/timing.hpp"
#include "support/errors.hpp"
#include "support/stopwatch.hpp"

namespace clatter {

namespace {

constexpr std::size_t longest_segment = 100'000;

/// scripts/peers/cub_reduce.cu draws the same lengths.
std::vector<std::uint64_t> segment_bounds(std::size_t count) {
  std::mt19937_64 random(1);
  std::vector<std::uint64_t> bounds{0};
  while (bounds.size() <= count) bounds.push_back(bounds.back() + 1 + random() % longest_segment);
  return bounds;
}

/// Leaves out the lengths that the device cannot hold in one array.
ReduceSweep within_memory(ReduceSweep sweep, std::size_t value_bytes, const DeviceInfo& device,
                          Benchmark& notes) {
  const std::size_t most = device.max_buffer_bytes / value_bytes;
  if (std::erase_if(sweep.lengths, [&](std::size_t length) { return length > most; }) > 0) {
    notes.note_unavailable(fmt::format("an array on {} holds at most {} elements of {} bytes",
                                       device.name, most, value_bytes));
  }
  return sweep;
}

/// Times the variants of one type on one input.
template <class Value>
class ReduceTrials {
 public:
  ReduceTrials(const Device& device, ReduceSweep sweep, double read_rate)
      : device_(device),
        sweep_(std::move(sweep)),
        read_rate_(read_rate),
        bounds_(segment_bounds(sweep_.segments)),
        input_(device, ends()) {}

  /// Builds a variant, and checks its sums.
  void enter(const ReductionVariant& variant) {
    Reducer<Value>& reducer = reducers_.emplace_back(device_, variant);
    for (const std::size_t length : sweep_.lengths) {
      for (const std::size_t per_item : shares(variant, length))
        enter_one_sum(reducer, length, per_item);
    }
    if (sweep_.segments == 0 || variant.loop == ReductionLoop::none) return;
    for (const std::size_t per_item : shares(variant, longest_segment)) {
      enter_one_launch(reducer, per_item);
      // The cost of the launches swamps all else here, so one variant of each type will do.
      if (!first_variant_) first_variant_ = variant;
      if (variant == *first_variant_ || variant == usual_variant(device_.info(), variant.type)) {
        enter_call_each(reducer, per_item);
      }
    }
  }

  void time_all(Benchmark& benchmark) {
    const auto seconds = seconds_in_turns(device_, calls_);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      Row& row = rows_[i];
      add_repeats(row, seconds[i]);
      const double rate = 1e-9 * row.number("n") * sizeof(Value) / row.number("seconds");
      row.cells.insert(row.cells.end(),
                       {{"gigabytes_per_second", rate}, {"read_share", rate / read_rate_}});
      (row.has("method") ? benchmark.segments : benchmark.table).push_back(row);
    }
  }

 private:
  std::vector<std::size_t> ends() const {
    std::vector<std::size_t> all = sweep_.lengths;
    all.insert(all.end(), bounds_.begin(), bounds_.end());
    return all;
  }

  /// The sweep's elements a work-item as they come out for this length, without repeats.
  std::set<std::size_t> shares(const ReductionVariant& variant, std::size_t length) const {
    const std::size_t one_group = (length + variant.work_group_size - 1) / variant.work_group_size;
    std::set<std::size_t> found;
    for (const std::size_t asked : sweep_.elements_per_item) {
      found.insert(team_for(variant, length, std::min(asked, one_group)).steps *
                   variant.vector_width);
    }
    return found;
  }

  Row& add_row(const Reducer<Value>& reducer, std::size_t length, std::size_t per_item,
               double error) {
    Row& row = rows_.emplace_back(variant_row(reducer.variant()));
    row.cells.insert(row.cells.end(), {{"n", length},
                                       {"elements_per_item", per_item},
                                       {"local_bytes", reducer.resources().local_bytes},
                                       {"relative_error", error}});
    return row;
  }

  void enter_one_sum(Reducer<Value>& reducer, std::size_t length, std::size_t per_item) {
    Buffer<Value> total(device_, std::vector<Value>{1});
    const Call call = [=, this, &reducer]() mutable {
      reducer.sum(input_.values(), {0, length}, per_item, total);
    };
    call();
    add_row(reducer, length, per_item, input_.relative_error(total.read()[0], {0, length}));
    calls_.push_back(call);
  }

  void add_segments_row(const Reducer<Value>& reducer, std::size_t per_item,
                        const std::vector<Value>& sums, const std::string& method) {
    double error = 0;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      error = std::max(error, input_.relative_error(sums[i], {bounds_[i], bounds_[i + 1]}));
    }
    Row& row = add_row(reducer, bounds_.back(), per_item, error);
    row.cells.insert(row.cells.end(), {{"segments", sums.size()}, {"method", method}});
  }

  void enter_one_launch(Reducer<Value>& reducer, std::size_t per_item) {
    std::vector<std::uint32_t> targets(sweep_.segments);
    std::iota(targets.begin(), targets.end(), 0);
    const Segments segments{{device_, bounds_}, {device_, targets}, longest_segment};
    Buffer<Value> totals(device_, sweep_.segments);
    totals.zero();  // each call adds to them, as the tallies' do
    const Call call = [=, this, &reducer]() mutable {
      reducer.add_segments(input_.values(), segments, per_item, totals);
    };
    call();
    add_segments_row(reducer, per_item, totals.read(), "one launch");
    calls_.push_back(call);
  }

  void enter_call_each(Reducer<Value>& reducer, std::size_t per_item) {
    std::vector<Buffer<Value>> totals;
    while (totals.size() < sweep_.segments) totals.emplace_back(device_, 1);
    const Call call = [=, this, &reducer]() mutable {
      for (std::size_t i = 0; i < totals.size(); ++i) {
        reducer.sum(input_.values(), {bounds_[i], bounds_[i + 1]}, per_item, totals[i]);
      }
    };
    call();
    std::vector<Value> sums(totals.size());
    for (std::size_t i = 0; i < totals.size(); ++i) sums[i] = totals[i].read()[0];
    add_segments_row(reducer, per_item, sums, "one call each");
    calls_.push_back(call);
  }

  const Device& device_;
  ReduceSweep sweep_;
  double read_rate_;
  std::vector<std::uint64_t> bounds_;
  ReduceInput<Value> input_;
  std::optional<ReductionVariant> first_variant_;
  std::deque<Reducer<Value>> reducers_;
  std::vector<Call> calls_;
  Rows rows_;  // one for each call
};

}  // namespace

Benchmark bench_reduce(const Device& device, ReduceSweep sweep, Observer& observer,
                       const Interim& interim) {
  const DeviceInfo& info = device.info();
  if (sweep.lengths.empty()) sweep.lengths = default_lengths(info);
  if (sweep.elements_per_item.empty()) sweep.elements_per_item = default_elements_per_item(info);
  observer.begin("Timing the memory", 0);
  const ReadCeiling ceiling = measure_reading(device);
  const auto variants = variants_of(sweep, info, ceiling.preferred_multiple);

  Benchmark benchmark(BenchmarkKind::reduce, info);
  const Stopwatch clock;
  std::size_t done = 0;
  const auto time_type = [&]<class Value>(Value /*tag*/) {
    std::optional<ReduceTrials<Value>> trials;
    for (const ReductionVariant& variant : variants) {
      if (variant.type != sum_type_of<Value>) continue;
      if (!trials) {
        observer.begin("Building and checking the variants", 0);
        trials.emplace(device, within_memory(sweep, sizeof(Value), info, benchmark),
                       ceiling.gigabytes_per_second);
      }
      try {
        trials->enter(variant);
      } catch (const InputError& error) {
        benchmark.note_unavailable(error.what());
      }
      ++done;
      observer.update(done, variants.size(), done / clock.seconds(), "variants");
    }
    if (!trials) return;
    observer.begin(fmt::format("Timing the sums of {}", name_of(sum_type_of<Value>)), 0);
    trials->time_all(benchmark);
    if (interim && !benchmark.table.empty()) interim(benchmark);
  };
  time_type(float{});
  time_type(double{});
  time_type(std::uint64_t{});
  if (benchmark.table.empty()) throw InputError(benchmark.unavailable.at(0));
  return benchmark;
}

}  // namespace clatter
