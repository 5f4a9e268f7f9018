// Every variant against sums made on the host. The values are small integers, which even a float
// sums exactly, so that one lost or repeated element shows.
#include "reduce/reducer.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "reduce/row_sums.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"

namespace clatter {
namespace {

template <class Value>
std::vector<Value> small_integers(std::size_t count) {
  std::mt19937 random(1);
  // Integers also fill their upper word, which a shuffle moves separately.
  const Value unit = std::is_integral_v<Value> ? static_cast<Value>((1ULL << 32) + 1) : 1;
  std::vector<Value> values(count);
  for (Value& value : values) value = unit * static_cast<Value>(1 + random() % 100);
  return values;
}

template <class Value>
Value host_sum(const std::vector<Value>& values, std::size_t first, std::size_t end) {
  return std::accumulate(values.begin() + first, values.begin() + end, Value{0});
}

template <class Value>
void check_variant(const Device& device, const ReductionVariant& variant) {
  const std::size_t group = variant.work_group_size * variant.vector_width;
  const std::vector<std::size_t> lengths{0,   1, 2, 13, group - 1, group, group + 1, 4 * group + 1,
                                         2003};
  const std::vector<Value> values = small_integers<Value>(8 * group + 2100);
  const Buffer<Value> input(device, values);
  Reducer<Value> reducer(device, variant);

  for (const std::size_t per_item : {1, 7, 100}) {
    std::vector<std::uint64_t> bounds{0};
    std::vector<std::uint32_t> targets;
    std::vector<Value> expected;
    for (const std::size_t length : lengths) {
      for (const std::size_t first : {0, 3}) {
        Buffer<Value> total(device, std::vector<Value>{77});
        reducer.sum(input, {first, first + length}, per_item, total);
        ASSERT_EQ(total.read()[0], host_sum(values, first, first + length))
            << length << " from " << first << ", " << per_item << " a work-item";
      }
      targets.push_back(expected.size());
      expected.push_back(5 + host_sum(values, bounds.back(), bounds.back() + length));
      bounds.push_back(bounds.back() + length);
    }
    Buffer<Value> totals(device, std::vector<Value>(lengths.size(), 5));
    reducer.add_segments(input, {{device, bounds}, {device, targets}, std::ranges::max(lengths)},
                         per_item, totals);
    ASSERT_EQ(totals.read(), expected) << per_item << " a work-item";
  }
}

/// Each program takes seconds to build, so these cover pairs of choices. $CLATTER_TEST_ALL asks
/// for every combination.
std::vector<ReductionVariant> variants_to_test() {
  using enum SumType;
  using enum Reduction;
  using enum ReductionLoop;
  if (!std::getenv("CLATTER_TEST_ALL")) {
    return {{float32, tree, strided, 64, 4},   {float64, tree, none, 7, 2},
            {uint64, tree, chunked, 1, 1},     {float32, atomic, chunked, 5, 16},
            {float64, atomic, strided, 8, 8},  {uint64, subgroup, strided, 70, 1},
            {float32, subgroup, none, 64, 8},  {uint64, builtin, none, 33, 1},
            {float64, builtin, chunked, 16, 4}};
  }
  std::vector<ReductionVariant> all;
  constexpr std::array<std::size_t, 7> sizes{256, 3, 70, 32, 33, 2, 100};
  for (const SumType type : {float32, float64, uint64}) {
    for (const Reduction reduction : {tree, subgroup, builtin, atomic}) {
      for (const ReductionLoop loop : {strided, chunked, none}) {
        all.push_back({type, reduction, loop, sizes[all.size() % sizes.size()],
                       load_widths[all.size() % load_widths.size()]});
      }
    }
  }
  return all;
}

class Variants : public testing::TestWithParam<ReductionVariant> {};

TEST_P(Variants, SumEveryLengthAndSegment) {
  const ReductionVariant variant = GetParam();
  const Device device;
  const DeviceInfo& info = device.info();
  if (!supports(info, variant.reduction) || !supports(info, variant.type)) {
    EXPECT_THROW(Reducer<float>(device, variant), InputError);
    GTEST_SKIP() << "unavailable on " << info.name;
  }
  if (variant.type == SumType::float32) check_variant<float>(device, variant);
  if (variant.type == SumType::float64) check_variant<double>(device, variant);
  if (variant.type == SumType::uint64) check_variant<std::uint64_t>(device, variant);
}

INSTANTIATE_TEST_SUITE_P(Reducer, Variants, testing::ValuesIn(variants_to_test()),
                         [](const testing::TestParamInfo<ReductionVariant>& test) {
                           const ReductionVariant& v = test.param;
                           return fmt::format("{}_{}_{}_{}x{}", name_of(v.reduction),
                                              name_of(v.type), name_of(v.loop), v.work_group_size,
                                              v.vector_width);
                         });

TEST(Reducer, ReachesBeyondFourGigabytes) {
  const Device device;
  constexpr std::size_t count = (std::size_t{1} << 30) + 1001;
  if (device.info().max_buffer_bytes < count * sizeof(float)) GTEST_SKIP() << "too little memory";
  Buffer<float> values(device, count);
  // Touching all of it takes seconds, so the usual run sums only the part around 2^32 bytes.
  const std::size_t first = std::getenv("CLATTER_TEST_ALL") ? 0 : count - 3000;
  if (first == 0) values.zero();
  const std::vector<float> last = small_integers<float>(3000);
  values.write(last, count - last.size());
  Buffer<float> total(device, 1);
  Reducer<float>(device, {SumType::float32, Reduction::atomic, ReductionLoop::chunked, 5, 16})
      .sum(values, {first, count}, 4096, total);
  EXPECT_EQ(total.read()[0], host_sum(last, 0, last.size()));
}

TEST(RowSums, AddsEachBinToItsTarget) {
  const Device device;
  RowSums row_sums(device, {SumType::uint64, Reduction::tree, ReductionLoop::chunked, 1, 1});
  const std::vector<std::uint32_t> targets{3, 0, 3};
  std::vector<std::uint64_t> expected{10, 20, 30, 40};
  Buffer<std::uint64_t> totals(device, expected);
  for (const std::size_t rows : {2, 301, 2}) {
    const auto partials = small_integers<std::uint64_t>(rows * targets.size());
    for (std::size_t i = 0; i < partials.size(); ++i) expected[targets[i / rows]] += partials[i];
    row_sums.add({device, partials}, rows, targets.size(), {device, targets}, totals);
  }
  EXPECT_EQ(totals.read(), expected);
}

}  // namespace
}  // namespace clatter
