#include "model/geometry/contours.hpp"
#include <gtest/gtest.h>
#include <algorithm>
#include <cmath>
#include <random>
#include <set>

namespace clatter {
namespace {

Contour square(double low, double high, double z) {
  return {z, {{low, low}, {high, low}, {high, high}, {low, high}}};
}

std::vector<Contour> column(double low, double high, double first, double step, int count) {
  std::vector<Contour> all;
  for (int k = 0; k < count; ++k) all.push_back(square(low, high, first + k * step));
  return all;
}

/// Voxels of 1 x 1 x 0.25 cm, whose slices lie at z = 0, 0.25 and so on.
const Grid ct{uniform_axis(-10, 10, 20), uniform_axis(-10, 10, 20),
              uniform_axis(-0.125, 9.875, 40)};

std::set<std::size_t> mask_of(const std::vector<Contour>& contours, const Grid& grid = ct,
                              Gaps gaps = Gaps::separate) {
  std::set<std::size_t> voxels;
  for (const auto [begin, end] : voxels_inside(slabs_of(contours, grid[2], gaps), grid)) {
    for (std::size_t voxel = begin; voxel < end; ++voxel) EXPECT_TRUE(voxels.insert(voxel).second);
  }
  return voxels;
}

std::vector<Contour> operator+(std::vector<Contour> a, const std::vector<Contour>& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

TEST(Contours, AreAsThickAsTheirOwnStepsOrTheSlices) {
  EXPECT_EQ(mask_of(column(0, 2, 1, 0.25, 1)).size(), 4);
  EXPECT_EQ(mask_of(column(0, 2, 1, 0.25, 6)).size(), 4 * 6);
  EXPECT_EQ(mask_of(column(0, 2, 1.125, 0.25, 6)).size(), 4 * 6);  // between the slices
  EXPECT_EQ(mask_of(column(0, 2, 1, 0.5, 6)).size(), 4 * 12);
  EXPECT_EQ(mask_of(column(0, 2, 1, 0.75, 4)).size(), 4 * 12);
  EXPECT_EQ(mask_of(column(0, 2, 0.925, 0.1, 15)).size(), 4 * 6);
}

TEST(Contours, InEvenStepsThatWereMovedToTheSlicesHaveNoGaps) {
  for (const double step : {0.3125, 0.375, 0.625}) {
    std::vector<Contour> moved;
    for (int k = 0; k < 13; ++k) moved.push_back(square(0, 2, 1 + std::round(4 * step * k) / 4));
    EXPECT_NEAR(mask_of(moved).size(), 4 * 13 * step / 0.25, 4 * 1.01) << step;
  }
  EXPECT_EQ(mask_of(column(0, 2, 1, 2, 4), ct, Gaps::bridged_if_even).size(), 4 * 32);
}

TEST(Contours, KeepLesionsApartButABodyWhole) {
  const std::vector<Contour> two = column(0, 2, 1, 0.25, 3) + column(0, 2, 2, 0.25, 3);
  EXPECT_EQ(mask_of(two).size(), 4 * 6);
  EXPECT_EQ(mask_of(two, ct, Gaps::bridged).size(), 4 * 7);
  EXPECT_EQ(mask_of(column(0, 2, 1, 0.5, 2)).size(), 4 * 2);
  EXPECT_EQ(mask_of(column(0, 2, 1, 2, 4)).size(), 4 * 4);
}

TEST(Contours, FillThinAndThickSlices) {
  const Grid mixed{ct[0], ct[1], {{-0.25, 0.25, 0.75, 1.025, 1.075, 1.125, 1.4, 1.9}}};
  std::vector<Contour> all;
  for (const double z : {0.0, 0.5, 1.0, 1.05, 1.1, 1.15, 1.65}) {
    all.push_back(square(0, 2, z));
    EXPECT_EQ(mask_of({all.back()}, mixed).size(), 4) << z;
    EXPECT_EQ(mask_of(all, mixed).size(), 4 * all.size()) << z;
  }
}

TEST(Contours, MakeHolesOnlyWhereOneLiesWithinAnother) {
  const Contour outer = square(0, 6, 1);
  Contour reversed = outer;
  std::ranges::reverse(reversed.points);
  EXPECT_EQ(mask_of({outer, reversed}).size(), 36);
  EXPECT_EQ(mask_of({outer, square(0, 2, 1)}).size(), 36 - 4);
  EXPECT_EQ(mask_of({square(2, 3, 1), outer, square(1, 5, 1), square(1, 5, 1)}).size(),
            36 - 16 + 1);
  std::vector crossing{outer, square(4, 8, 1)};
  EXPECT_EQ(mask_of(crossing).size(), 36 + 16 - 4);
  for (Contour& contour : crossing) contour.toggles = true;
  EXPECT_EQ(mask_of(crossing).size(), 36 + 16 - 8);
  for (const double rounding : {-1e-3, 0.0, 1e-3})
    EXPECT_EQ(mask_of({square(0.5 + rounding, 4.5 - rounding, 1)}), mask_of({square(0, 4, 1)}));
}

// No other structure is an argument, so none can matter; test_dicom.py shows that through a file.
TEST(Contours, GiveOneMaskInAnyOrderAndUnderSmallOffsets) {
  std::mt19937_64 random(23);
  std::uniform_real_distribution<double> unit;
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Contour> contours;
    const double step = 0.25 * (1 + random() % 3);
    const double first = 0.125 * (8 + random() % 4);
    for (int k = 0; k < 10; ++k) {
      for (int count = random() % 4; count > 0; --count) {
        const double low = 6 * unit(random) - 5;
        contours.push_back(square(low, low + 1 + 6 * unit(random), first + k * step));
      }
    }
    const std::set<std::size_t> mask = mask_of(contours);
    std::ranges::shuffle(contours, random);
    for (Contour& contour : contours) contour.z += 0.02 * unit(random) - 0.01;
    ASSERT_EQ(mask_of(contours), mask) << trial;
  }
}

}  // namespace

}  // namespace clatter
