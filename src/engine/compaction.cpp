#include "engine/compaction.hpp"

#include "support/hash.hpp"
#include "support/parallel.hpp"

namespace clatter {
namespace {

Launch launch_for_column(const DeviceInfo& device) {
  if (device.kind != DeviceKind::gpu) return {16, 1};
  return {64, std::min<std::size_t>(256, device.max_work_group_size)};
}

ProgramSource compaction_source(const DeviceInfo& device) {
  const Launch each = launch_for_column(device);
  return ProgramSource("tally/compact.cl")
      .define("ITEMS", each.groups * each.group_size)
      .define("STRIDED", each.group_size > 1 ? 1 : 0);
}

/// As tally/compact.cl takes them. They are scaled to stay well within a float's range.
std::vector<float> factors_of(const Normaliser& column) {
  double largest = 1e-300;
  for (std::size_t bin = 0; bin < column.bins(); ++bin)
    largest = std::max(largest, column.worth(bin));
  std::vector<float> factors(column.bins());
  for (std::size_t bin = 0; bin < factors.size(); ++bin)
    factors[bin] =
        static_cast<float>((column.form().is_gas(bin) ? -1 : 1) * column.worth(bin) / largest);
  return factors;
}

}  // namespace

std::size_t columns_at_once(const TallyLayout& layout, std::size_t beamlets,
                            const DeviceInfo& device) {
  // Each group ends in tails that idle a GPU. A CPU has none to speak of.
  const std::size_t bytes = device.kind == DeviceKind::gpu
                                ? std::min(device.global_bytes / 4, device.max_buffer_bytes)
                                : std::size_t{1} << 27;
  const std::size_t bins = std::min<std::size_t>(bytes / sizeof(std::uint64_t), INT32_MAX);
  const std::size_t room = (bins - std::min(bins, layout.bins)) / (2 * layout.column_bins);
  return std::clamp<std::size_t>(room, 1, std::min(beamlets, most_column_slots / 2));
}

Compaction::Compaction(const Device& device, const TallyLayout& layout, const Normaliser& column,
                       double threshold, std::array<double, 2> halves, double histories)
    : device_(device),
      column_(column),
      threshold_(threshold),
      halves_(halves),
      histories_(histories),
      first_bin_(static_cast<Count>(layout.bins)),
      factors_(factors_of(column)),
      factors_on_device_(device, factors_),
      entries_(device, device.info().kind == DeviceKind::gpu ? 1 << 23 : 1 << 16),
      program_(device, compaction_source(device.info())),
      find_peaks_(program_, "find_peaks"),
      take_entries_(program_, "take_entries") {}

std::vector<SparseColumns> Compaction::take(Buffer<std::uint64_t>& batch, std::size_t columns) {
  Launch launch = launch_for_column(device_.info());
  launch.groups *= columns;
  const auto bins = static_cast<Count>(factors_.size());
  Buffer<float> on_device(device_, std::vector<float>(2 * columns));
  find_peaks_(launch, batch, first_bin_, bins, factors_on_device_, on_device);
  const std::vector<float> peaks = on_device.read();
  const auto of_gas = [&](std::size_t column) { return peaks[2 * column + 1] == 0; };
  const auto peak = [&](std::size_t column) {
    return peaks[2 * column + (of_gas(column) ? 0 : 1)];
  };
  std::vector<float> thresholds;
  for (std::size_t column = 0; column < columns; ++column)
    thresholds.push_back(static_cast<float>(threshold_ * peak(column)));
  on_device.write(thresholds);

  std::vector<std::vector<ColumnEntry>> entries(columns);
  const Buffer<std::uint64_t> dropped(device_, std::vector<std::uint64_t>(columns));
  const auto room = static_cast<Count>(entries_.size());
  for (Count found = room + 1; found > room;) {
    const Buffer<Count> count(device_, std::vector<Count>{0});
    take_entries_(launch, batch, first_bin_, bins, factors_on_device_, on_device, entries_, room,
                  count, dropped);
    found = count.read()[0];
    LargeVector<ColumnEntry> taken(std::min(found, room));
    entries_.read_into(taken);
    for (const ColumnEntry& entry : taken) entries[entry.column].push_back(entry);
  }
  const std::vector<std::uint64_t> left_out = dropped.read();
  std::vector<SparseColumns> all(columns);
  parallel_ranges(columns, 1, [&](std::size_t column, std::size_t /*end*/) {
    all[column] = column_of(entries[column], left_out[column], peak(column), of_gas(column));
  });
  return all;
}

// The two halves give each bin's variance with one degree of freedom, and the bins near the peak
// together give enough.
SparseColumns Compaction::column_of(std::vector<ColumnEntry>& entries, std::uint64_t dropped,
                                    float peak, bool of_gas) const {
  std::ranges::sort(entries, {}, &ColumnEntry::bin);
  SparseColumns own;
  Hash hash;
  std::uint64_t scored = dropped;
  double variances = 0;
  double near_peak = 0;
  for (const auto& [first, second, column, bin] : entries) {
    const auto sum = static_cast<double>(first + second);
    own.data.push_back(sum / histories_ * column_.worth(bin));
    own.indices.push_back(static_cast<std::int32_t>(bin));
    hash.add(bin).add(first + second);
    scored += first + second;
    if (sum * factors_[bin] * (of_gas ? -1 : 1) <= peak / 2) continue;
    variances +=
        std::pow((first / halves_[0] - second / halves_[1]) / sum, 2) * halves_[0] * halves_[1];
    ++near_peak;
  }
  own.indptr.push_back(static_cast<std::int32_t>(entries.size()));
  own.relative_errors = {std::sqrt(variances / near_peak)};
  own.dropped = {static_cast<double>(dropped)};
  own.scored = {static_cast<double>(scored)};
  own.hashes = {hash.add(dropped).value()};
  return own;
}

}  // namespace clatter
