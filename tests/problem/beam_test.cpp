#include "problem/beam.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "problem/air_kerma.hpp"
#include "problem/spectrum.hpp"

namespace clatter {
namespace {

constexpr double pi = std::numbers::pi;

/// From (0, -60, 0) at a field of 20 x 4 cm about the origin.
Source fan_beam() {
  return {.spectrum = {{0.06, 0.06, 1}},
          .type = SourceType::divergent,
          .position = {0, -60, 0},
          .field = {FieldShape::rectangle, {}, {-10, 0, 0}, {0, 0, 2}}};
}

}  // namespace

TEST(Beams, SolidAnglesFollowTheirFormulas) {
  const Field disc{FieldShape::disc, {0, 0, 4}, {3, 0, 0}, {0, 3, 0}};
  EXPECT_NEAR(solid_angle(disc, {}), 2 * pi * (1 - 0.8), 1e-6);
  const Field cube_face{FieldShape::rectangle, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
  EXPECT_NEAR(solid_angle(cube_face, {}), 4 * pi / 6, 1e-12);
  EXPECT_NEAR(solid_angle(cube_face, {1, 1, -1}), 4 * pi / 24, 1e-12);
}

TEST(Beams, ARotatingFanLightsAPointPartOfTheTime) {
  Source source = fan_beam();
  const double cone = 4 * std::asin(10 / std::hypot(10, 60) * 2 / std::hypot(2, 60));
  EXPECT_NEAR(free_fluence(source, {}) * cone * 3600, 1, 1e-12);
  EXPECT_EQ(free_fluence(source, {0, 0, 2.1}), 0);
  EXPECT_EQ(free_fluence(source, {0, -70, 0}), 0);
  // Of four views, those from -y and +y see this point, at 45 and 75 cm.
  source.rotation = Rotation{{0, 0, 1}, {}, 0, 2 * pi, 4};
  EXPECT_NEAR(free_fluence(source, {0, 15, 0}) * cone, (1 / 2025.0 + 1 / 5625.0) / 4, 1e-15);
  // The mean of 1 / r^2 around a circle is 1 / (R^2 - a^2).
  source.rotation->views = 0;
  EXPECT_NEAR(free_fluence(source, {5, 0, 0}) * cone * (3600 - 25), 1, 1e-9);
  EXPECT_NEAR(starting_bounds(source).to[0], 60, 1e-3);
}

TEST(Beams, TurnRightHandedly) {
  const Source source = turned(fan_beam(), {{0, 0, 1}, {0, 10, 0}}, pi / 2);
  EXPECT_EQ(source.position, (Vector{70, 10, 0}));
  EXPECT_EQ(source.field.u, (Vector{0, -10, 0}));
}

TEST(Beams, ReachEvenASmallBox) {
  EXPECT_TRUE(reaches(fan_beam(), {{3.01, 0, 1.01}, {3.02, 0.01, 1.02}}));
  EXPECT_TRUE(reaches(fan_beam(), {{-99, 0, -99}, {99, 1, 99}}));
  EXPECT_FALSE(reaches(fan_beam(), {{-5, -5, 3}, {5, 5, 9}}));
  EXPECT_FALSE(reaches(fan_beam(), {{-5, -80, -5}, {5, -70, 5}}));
}

TEST(AirKerma, FollowsFromNistsCoefficient) {
  const Source source{.spectrum = {{0.06, 0.06, 1}}, .type = SourceType::isotropic};
  const double mu_en_at_60_kev = 3.041e-2;
  const double expected = 0.06 * mu_en_at_60_kev * 1.602176634e-10 / (4 * pi * 100 * 100);
  EXPECT_NEAR(free_air_kerma({source}, {0, 100, 0}) / expected, 1, 0.015);
}

TEST(Spectra, CuttingKeepsTheShapeOfWhatIsLeft) {
  Spectrum rising{{0, 2, 7, 1}};  // a density in proportion to the energy
  EXPECT_DOUBLE_EQ(normalize_spectrum(rising, 1), 0.25);
  EXPECT_DOUBLE_EQ(rising[0].weight, 1);
  EXPECT_DOUBLE_EQ(mean_energy(rising), (7 / 3.0) / (3 / 2.0));
}

}  // namespace clatter
