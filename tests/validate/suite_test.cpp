// The built-in suite on the default device. CI runs the whole of it as a step of its own.
#include <gtest/gtest.h>

#include "validate/validate.hpp"

namespace clatter {
namespace {

Validation validated(const std::string& name, const std::vector<std::string>& overrides = {}) {
  Progress silent(Verbosity::silent);
  return validate({name}, {.overrides = overrides}, {}, silent);
}

const std::string slab_case = "analytic/attenuation/water";

}  // namespace

TEST(Suite, TheCoefficientsPassWithoutADevice) {
  const Validation validation = validated("nist");
  EXPECT_EQ(validation.cases.size(), 9);
  EXPECT_EQ(verdict(validation), Verdict::pass);
  EXPECT_EQ(validation.device, "");
}

TEST(Suite, PassesAsItIs) { EXPECT_EQ(verdict(validated(slab_case)), Verdict::pass); }

TEST(Suite, MissesWithoutRayleighScattering) {
  EXPECT_EQ(verdict(validated(slab_case, {"physics.rayleigh=false"})), Verdict::miss);
}

TEST(Suite, MissesWithADensityThreePercentTooHigh) {
  EXPECT_EQ(verdict(validated(slab_case, {"materials.slab.density=1.03"})), Verdict::miss);
}

TEST(Suite, TooFewHistoriesAreInconclusive) {
  for (const char* few : {"histories=1", "histories=20", "histories=1e4"}) {
    EXPECT_EQ(verdict(validated(slab_case, {few})), Verdict::inconclusive) << few;
  }
}

}  // namespace clatter
