// The built-in suite on the default device. CI runs the whole of it as a step of its own.
#include <gtest/gtest.h>

#include "common/files.hpp"
#include "jobs/validate/validate.hpp"

namespace clatter {
namespace {

Validation validated(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return validate({name}, {.overrides = overrides}, {}, nobody());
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

TEST(Suite, CatchesEachPlantedError) {
  for (const auto& [name, error] :
       {std::pair{"geant4/photon-6mev-water-aluminium-lung-water", "materials.lung.density=0.30"},
        {"geant4/photon-1250kev-water", "physics.electrons=local"},
        {"geant4/photon-100kev-lead", "physics.fluorescence=false"},
        {"geant4/positron-2mev-water", "source.particle=electron"},
        {"geant4/electron-10mev-water", "materials.water.mean_excitation=150 eV"}}) {
    EXPECT_EQ(verdict(validated(name, {error})), Verdict::miss) << name << " " << error;
  }
}

TEST(Suite, StrictlyACaseHasToPass) {
  const test::Scratch folder;
  const auto status = [&](const std::string& arguments) {
    return folder.shell("clatter validate " + arguments).status;
  };
  for (const std::string& unsure :
       {slab_case + " --set histories=20", std::string("nist tg195/case5")}) {
    EXPECT_EQ(status(unsure), 0);
    EXPECT_EQ(status(unsure + " --strict"), 1);
  }
  EXPECT_EQ(status("nist --strict"), 0);
}

TEST(Suite, TooFewHistoriesAreInconclusive) {
  for (const char* few : {"histories=1", "histories=20", "histories=1e4"}) {
    EXPECT_EQ(verdict(validated(slab_case, {few})), Verdict::inconclusive) << few;
  }
}

}  // namespace clatter
