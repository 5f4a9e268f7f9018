// Shapes, the canvas, and masses.
#include <gtest/gtest.h>

#include <random>

#include "model/geometry/canvas.hpp"
#include "model/geometry/mass.hpp"

namespace clatter {
namespace {

Vector center_of(const Grid& grid, std::size_t voxel) {
  const std::size_t row = voxel / grid[0].bins();
  return {grid[0].center(voxel % grid[0].bins()), grid[1].center(row % grid[1].bins()),
          grid[2].center(row / grid[1].bins())};
}

std::size_t count_inside(const Shape& shape, const Grid& grid) {
  std::size_t count = 0;
  for (const VoxelRange range : voxels_inside(shape, grid)) count += range.end - range.begin;
  return count;
}

}  // namespace

TEST(Shapes, AgreeWithATestOfEveryCentre) {
  std::mt19937_64 random(2);
  std::uniform_real_distribution place(-4.0, 4.0);
  const Grid grid{uniform_axis(-5, 5, 13), Axis{{-5, -4, -1, -0.5, 0, 2, 2.2, 5}},
                  uniform_axis(-3, 6, 9)};
  for (int trial = 0; trial < 200; ++trial) {
    Shape shape{.radius = 4.5 + place(random)};
    for (std::size_t a = 0; a < 3; ++a) {
      shape.center[a] = place(random);
      shape.round[a] = random() % 2 == 0;
      if (!shape.round[a]) shape.box.to[a] = 4 + (shape.box.from[a] = place(random) - 2);
    }
    std::vector<bool> painted(cell_count(grid));
    for (const VoxelRange range : voxels_inside(shape, grid)) {
      for (std::size_t voxel = range.begin; voxel < range.end; ++voxel) painted[voxel] = true;
    }
    for (std::size_t voxel = 0; voxel < painted.size(); ++voxel) {
      const Vector at = center_of(grid, voxel);
      Vector offset = at - shape.center;
      bool in_box = true;
      for (std::size_t a = 0; a < 3; ++a) {
        offset[a] *= shape.round[a];
        in_box = in_box && at[a] > shape.box.from[a] && at[a] < shape.box.to[a];
      }
      ASSERT_EQ(painted[voxel], in_box && length(offset) < shape.radius) << trial;
    }
  }
}

TEST(Shapes, CentresOnASurfaceDoNotDependOnRounding) {
  const Axis axis = uniform_axis(-1.05, 1.05, 21);
  Shape slab;
  slab.box.from[0] = 0.3;
  slab.box.to[0] = 0.7;
  EXPECT_EQ(count_inside(slab, {axis, axis, axis}), 4U * 21 * 21);
  // 515 points of the integer lattice lie within 5 of the origin.
  EXPECT_EQ(count_inside({.round = {true, true, true}, .radius = 0.5}, {axis, axis, axis}), 515U);
}

TEST(Canvas, KeepsOnlyWhatVoxelsUse) {
  Canvas canvas({uniform_axis(0, 4, 4), uniform_axis(0, 1, 1), uniform_axis(0, 1, 1)});
  canvas.paint({0, 4}, {0, 1.0, canvas.region("covered")});
  canvas.paint({0, 4}, {2, 3.0, canvas.region("body")});
  canvas.name({1, 2}, canvas.region("organ"));
  const Geometry geometry = std::move(canvas).finish({{"a"}, {"b"}, {"c"}}, std::nullopt);
  EXPECT_EQ(geometry.regions, (std::vector<std::string>{"body", "organ"}));
  ASSERT_EQ(geometry.materials.size(), 1U);
  EXPECT_EQ(geometry.materials[0].name, "c");
  EXPECT_EQ(geometry.palette.size(), 2U);
  EXPECT_EQ(region_sizes(geometry).masses, (std::vector{9.0, 3.0}));
  EXPECT_EQ(region_sizes(geometry).volumes, (std::vector{3.0, 1.0}));
}

TEST(Canvas, RoundsDensitiesOnlyPastThePalette) {
  for (const std::size_t count : {60'000, 200'000}) {
    const auto density = [&](std::size_t voxel) {
      return std::pow(2000, voxel / (1.0 * count)) / 1000;
    };
    Canvas canvas(
        {uniform_axis(0, 1, 100), uniform_axis(0, 1, count / 100), uniform_axis(0, 1, 1)});
    canvas.region("all");
    canvas.paint_each([](std::size_t voxel) { return voxel; },
                      [&](std::uint64_t voxel) {
                        return Medium{0, density(voxel), 0};
                      });
    const double rounding = canvas.density_rounding();
    EXPECT_EQ(rounding > 0, count > max_palette_size);
    EXPECT_LT(rounding, 1e-3);
    const Geometry geometry = std::move(canvas).finish({{"any"}}, std::nullopt);
    double bias = 0;
    for (std::size_t voxel = 0; voxel < count; ++voxel) {
      const double change = geometry.palette[geometry.voxels[voxel]].density / density(voxel) - 1;
      ASSERT_LE(std::abs(change), rounding);
      bias += change / count;
    }
    EXPECT_LT(std::abs(bias), 1e-6);
  }
}

TEST(Masses, AMeshMayCutVoxelsAndLeaveTheGrid) {
  const Geometry geometry{.grid = {Axis{{0, 1, 3}}, Axis{{0, 2}}, Axis{{0, 1}}},
                          .voxels = {0, 1},
                          .palette = {{0, 1.0, 0}, {0, 10.0, 0}}};
  const Grid mesh{Axis{{-1, 0.5, 2, 4, 5}}, Axis{{1, 7}}, Axis{{0, 1}}};
  EXPECT_EQ(mesh_masses(geometry, mesh), (LargeVector<double>{0.5, 10.5, 10.0, 0.0}));
  EXPECT_EQ(lengths_within(geometry.grid[0], mesh[0]), (std::vector{0.5, 1.5, 1.0, 0.0}));
  EXPECT_EQ(mesh_masses(geometry, geometry.grid), (LargeVector<double>{2.0, 40.0}));
}

}  // namespace clatter
