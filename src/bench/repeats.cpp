#include "bench/repeats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace clatter {
namespace {

constexpr double least_difference = 0.01;
constexpr std::string_view repeat_prefix = "seconds_repeat_";

std::vector<double> repeats_of(const Row& row) {
  std::vector<double> seconds;
  for (const auto& [column, cell] : row.cells) {
    if (column.starts_with(repeat_prefix)) seconds.push_back(row.number(column));
  }
  return seconds;
}

}  // namespace

Spread spread_of(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t count = samples.size();
  return {samples.front(), (samples[(count - 1) / 2] + samples[count / 2]) / 2, samples.back()};
}

// The count of samples below the true median is binomial, with a chance of one half.
Spread median_interval(std::vector<double> samples) {
  std::ranges::sort(samples);
  const auto count = static_cast<double>(samples.size());
  std::size_t dropped = 0;
  double chance = std::pow(0.5, count);
  for (double tail = chance;; ++dropped) {
    chance *= (count - static_cast<double>(dropped)) / static_cast<double>(dropped + 1);
    tail += chance;
    if (tail > 0.025) break;
  }
  return {samples[dropped], spread_of(samples).median, samples[samples.size() - 1 - dropped]};
}

void add_repeats(Row& row, const std::vector<double>& seconds) {
  row.cells.emplace_back("seconds", spread_of(seconds).median);
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    row.cells.emplace_back(fmt::format("{}{}", repeat_prefix, i + 1), seconds[i]);
  }
}

Spread seconds_of(const Row& row) {
  if (const std::vector<double> repeats = repeats_of(row); !repeats.empty())
    return spread_of(repeats);
  if (row.has("seconds")) return spread_of({row.number("seconds")});
  const double histories = row.number("histories") / row.number("repeats");
  return {histories / row.number("histories_per_second_max"),
          histories / row.number("histories_per_second"),
          histories / row.number("histories_per_second_min")};
}

std::string spread_text(const Row& row) {
  const auto [least, median, most] = seconds_of(row);
  return most > least ? fmt::format("{:.1f}%", 100 * (most - least) / median) : "-";
}

Speedup::Speedup(const Row& row, const Row& other) {
  const std::vector<double> own = repeats_of(row);
  std::vector<double> ratios = repeats_of(other);
  if (!own.empty() && own.size() == ratios.size()) {
    std::ranges::transform(ratios, own, ratios.begin(), std::divides{});
    ratio = median_interval(ratios);
    judged = own.size() >= 3;
    return;
  }
  const Spread mine = seconds_of(row);
  const Spread theirs = seconds_of(other);
  ratio = {theirs.least / mine.most, theirs.median / mine.median, theirs.most / mine.least};
  judged = row.has("repeats") && row.number("repeats") >= 3;
}

bool Speedup::is_faster() const {
  return judged && ratio.least > 1 && ratio.median > 1 + least_difference;
}

bool Speedup::is_slower() const {
  return judged && ratio.most < 1 && 1 / ratio.median > 1 + least_difference;
}

std::string Speedup::figures() const {
  if (!judged) return fmt::format("{:.2f}x", ratio.median);
  return fmt::format("{:.2f}x ({:.2f} to {:.2f})", ratio.median, ratio.least, ratio.most);
}

std::string Speedup::doubt() const {
  if (!judged) return figures() + ", from too few repeats to trust";
  const double widest = std::max({ratio.most - 1, 1 / ratio.least - 1, least_difference});
  return fmt::format("cannot resolve under {:.0f}%", std::ceil(100 * widest - 1e-9));
}

std::string repeats_note(const Row& row) {
  const std::size_t repeats = repeats_of(row).size();
  if (repeats == 0) return "The single repeats were not kept.\n";
  return fmt::format(
      "A figure is the median of {} repeats, and its spread is their range. A ratio has {}.\n",
      repeats, repeats >= 6 ? "a 95% interval" : "its range; a 95% interval takes six");
}

}  // namespace clatter
