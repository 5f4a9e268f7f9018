#include <gmock/gmock.h>

#include "common/sample_result.hpp"

namespace clatter {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

constexpr double joules_per_mev = 1.602176634e-13;

TEST(Normalise, DoseIsEnergyOverMassAndZeroInVacuum) {
  const Array dose = test::sample_result().tallies[0];
  const double kilograms = 0.012;
  EXPECT_THAT(dose.mean, ElementsAre(DoubleEq(40 * 0.25 * joules_per_mev / kilograms), 0));
  EXPECT_THAT(dose.error, ElementsAre(DoubleEq(20 * 0.25 * joules_per_mev / kilograms), 0));
  EXPECT_EQ(dose.units, "Gy");
}

TEST(Normalise, KermaInAMediumIsOverVolumeEvenInVacuum) {
  const Array air = test::sample_result().tallies[1];
  const double gray = 2 * joules_per_mev / 1e-3 / 6;
  EXPECT_THAT(air.mean, ElementsAre(DoubleEq(48 * gray), DoubleEq(52 * gray)));
  EXPECT_THAT(air.axes[0].column("mass")->values, ElementsAre(12, 0));
}

TEST(Normalise, FluenceIsTrackLengthOverVolumeInEveryEnergyBin) {
  const Array spectrum = test::sample_result().tallies[2];
  EXPECT_THAT(spectrum.shape(), ElementsAre(3, 1, 1, 2));
  EXPECT_THAT(spectrum.mean, ElementsAre(28, 30, 32, 34, 36, 38));
  EXPECT_EQ(spectrum.place(3), "x 1.5, y 1, z 1.5 cm, 30 keV");
}

TEST(Normalise, ADetectorsEdgesAreAboutItsCentre) {
  const Array image = test::sample_result().tallies[3];
  EXPECT_THAT(image.shape(), ElementsAre(4, 2, 3));
  EXPECT_THAT(image.axis("u")->bins.edges, ElementsAre(-3, -1, 1, 3));
  EXPECT_EQ(image.mean[0], 80);
  EXPECT_EQ(image.place(11), "u 2, v 0.5 cm, one_compton");
}

}  // namespace
}  // namespace clatter
