
#include <gtest/gtest.h>

#include <numbers>

#include "model/sources/air_kerma.hpp"
#include "model/sources/spectrum.hpp"

namespace clatter {
namespace {

constexpr double pi = std::numbers::pi;

/// From (0, -60, 0) at a field of 20 x 4 cm about the origin.
const Divergent fan{{0, -60, 0}, {FieldShape::rectangle, {}, {-10, 0, 0}, {0, 0, 2}}};

const Spectrum line{{0.06, 0.06, 1}};

}  // namespace

TEST(Beams, SolidAnglesFollowTheirFormulas) {
  const Field disc{FieldShape::disc, {0, 0, 4}, {3, 0, 0}, {0, 3, 0}};
  EXPECT_NEAR((Divergent{{}, disc}).solid_angle(), 2 * pi * (1 - 0.8), 1e-6);
  const Field cube_face{FieldShape::rectangle, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
  EXPECT_NEAR((Divergent{{}, cube_face}).solid_angle(), 4 * pi / 6, 1e-12);
  EXPECT_NEAR((Divergent{{1, 1, -1}, cube_face}).solid_angle(), 4 * pi / 24, 1e-12);
}

TEST(Beams, ARotatingFanLightsAPointPartOfTheTime) {
  Source source{fan, line};
  const double cone = 4 * std::asin(10 / std::hypot(10, 60) * 2 / std::hypot(2, 60));
  EXPECT_NEAR(total_weight(free_fluence(source, {}).value()) * cone * 3600, 1, 1e-12);
  EXPECT_EQ(total_weight(free_fluence(source, {0, 0, 2.1}).value()), 0);
  EXPECT_EQ(total_weight(free_fluence(source, {0, -70, 0}).value()), 0);
  // Of four views, those from -y and +y see this point, at 45 and 75 cm.
  source.rotation = Rotation{{0, 0, 1}, {}, 0, 2 * pi, 4};
  EXPECT_NEAR(total_weight(free_fluence(source, {0, 15, 0}).value()) * cone,
              (1 / 2025.0 + 1 / 5625.0) / 4, 1e-15);
  // The mean of 1 / r^2 around a circle is 1 / (R^2 - a^2).
  source.rotation->views = 0;
  EXPECT_NEAR(total_weight(free_fluence(source, {5, 0, 0}).value()) * cone * (3600 - 25), 1, 1e-9);
  EXPECT_NEAR(starting_bounds(source)->to[0], 60, 1e-3);
}

TEST(Beams, TurnRightHandedly) {
  const Divergent source = fan.turned({{0, 0, 1}, {0, 10, 0}, pi / 2});
  EXPECT_EQ(source.position, (Vector{70, 10, 0}));
  EXPECT_EQ(source.field.u, (Vector{0, -10, 0}));
}

TEST(Beams, ReachEvenASmallBox) {
  EXPECT_TRUE(fan.rays().reach({{3.01, 0, 1.01}, {3.02, 0.01, 1.02}}));
  EXPECT_TRUE(fan.rays().reach({{-99, 0, -99}, {99, 1, 99}}));
  EXPECT_FALSE(fan.rays().reach({{-5, -5, 3}, {5, 5, 9}}));
  EXPECT_FALSE(fan.rays().reach({{-5, -80, -5}, {5, -70, 5}}));
}

TEST(AirKerma, FollowsFromNistsCoefficient) {
  const Source source{.emitter = Isotropic{}, .spectrum = line};
  const double mu_en_at_60_kev = 3.041e-2;
  const double expected = 0.06 * mu_en_at_60_kev * 1.602176634e-10 / (4 * pi * 100 * 100);
  EXPECT_NEAR(free_air_kerma({source}, {0, 100, 0}, 0.001) / expected, 1, 0.015);
}

TEST(AirKerma, APointOnTheSeamOfTwoFieldsCountsOnce) {
  const auto strip = [](double from, double to, double weight) {
    const Field field{
        FieldShape::rectangle, {(from + to) / 2, 0, 0}, {(to - from) / 2, 0, 0}, {0, 5, 0}};
    return Source{.emitter = Parallel{field, {0, 0, 1}}, .spectrum = line, .weight = weight};
  };
  for (const double x : {0.0, 1e-9, -0.002, 1.0}) {
    EXPECT_NEAR(free_air_kerma({strip(-5, 0, 0.5), strip(0, 5, 0.5)}, {x, 0, 9}, 0.001) /
                    free_air_kerma({strip(-5, 5, 1)}, {x, 0, 9}, 0.001),
                1, 1e-9)
        << x;
  }
}

TEST(AirKerma, PhotonsUnderTheCutOffGiveNone) {
  const Source both{.emitter = Isotropic{}, .spectrum = {{0.008, 0.008, 0.25}, {0.06, 0.06, 0.75}}};
  const Source hard{.emitter = Isotropic{}, .spectrum = line};
  EXPECT_NEAR(free_air_kerma({both}, {0, 0, 9}, 0.01) / free_air_kerma({hard}, {0, 0, 9}, 0.01),
              0.75, 1e-12);
}

TEST(Spectra, CuttingKeepsTheShapeOfWhatIsLeft) {
  Spectrum rising{{0, 2, 7, 1}};  // a density in proportion to the energy
  EXPECT_DOUBLE_EQ(normalize_spectrum(rising, 1), 0.25);
  EXPECT_DOUBLE_EQ(rising[0].weight, 1);
  EXPECT_DOUBLE_EQ(mean_energy(rising), (7 / 3.0) / (3 / 2.0));
}

}  // namespace clatter
