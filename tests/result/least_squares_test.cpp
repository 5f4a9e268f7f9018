#include "jobs/commission/least_squares.hpp"
#include <gtest/gtest.h>

namespace clatter {
namespace {

std::vector<double> rosenbrock(const std::vector<double>& at) {
  return {10 * (at[1] - at[0] * at[0]), 1 - at[0]};
}

TEST(LeastSquares, FindsTheFootOfRosenbrocksValleyOrSaysThatItHasNot) {
  const std::vector<double> found = least_squares(rosenbrock, {-1.2, 1}).value();
  EXPECT_NEAR(found[0], 1, 1e-3);
  EXPECT_NEAR(found[1], 1, 1e-3);
  EXPECT_FALSE(least_squares(rosenbrock, {-1.2, 1}, 3));
}

}  // namespace

}  // namespace clatter
