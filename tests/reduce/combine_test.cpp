// group_sum as the transport kernels use it: several times over, with one scratch array.
#include <gtest/gtest.h>

#include "device/program.hpp"
#include "reduce/variant.hpp"
#include "support/names.hpp"

namespace clatter {
namespace {

constexpr const char* three_sums = R"(
#include "reduce/combine.cl"
__kernel __attribute__((reqd_work_group_size(WORK_GROUP_SIZE, 1, 1))) void three_sums(__global ulong* sums) {
  __local Sum scratch[GROUP_SUM_SCRATCH];
  const ulong number = get_local_id(0) + 1;
  const ulong ones = group_sum(1, scratch);
  const ulong numbers = group_sum(number, scratch);
  const ulong squares = group_sum(number * number, scratch);
  if (get_local_id(0) == 0) vstore3((ulong3)(ones, numbers, squares), 0, sums);
})";

class Combines : public testing::TestWithParam<Reduction> {};

TEST_P(Combines, MayFollowEachOther) {
  const Device device;
  if (!supports(device.info(), GetParam())) GTEST_SKIP() << "unavailable on " << device.info().name;
  for (const std::uint64_t n : {1, 8, 70}) {
    ProgramSource source = ProgramSource::from_text(three_sums, "test");
    define_reduction(source, device.info(), GetParam(), n);
    const Buffer<std::uint64_t> sums(device, 3);
    Kernel<Buffer<std::uint64_t>>({device, source}, "three_sums")({1, n}, sums);
    EXPECT_EQ(sums.read(), (std::vector{n, n * (n + 1) / 2, n * (n + 1) * (2 * n + 1) / 6}));
  }
}

INSTANTIATE_TEST_SUITE_P(GroupSum, Combines,
                         testing::Values(Reduction::tree, Reduction::subgroup, Reduction::builtin),
                         [](const testing::TestParamInfo<Reduction>& test) {
                           return std::string(name_of(test.param));
                         });

}  // namespace
}  // namespace clatter
