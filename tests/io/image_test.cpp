// Images, by headers written out here and by round trips. independent_readers.py checks the same
// against other libraries.
#include "io/images/image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "common/files.hpp"
#include "common/refusal.hpp"
#include "io/export.hpp"
#include "io/images/nifti.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

/// Two voxels of two bytes each. Later lines of a header replace earlier ones.
std::string two_voxels(const std::string& lines,
                       const std::string& data = {"\xFF\xFE\x00\x01", 4}) {
  return "NDims = 3\nDimSize = 2 1 1\nElementType = MET_SHORT\n" + lines +
         "ElementDataFile = LOCAL\n" + data;
}

Image image_in(const std::string& name, const std::string& contents) {
  return read_image(test::Scratch().write(name, contents));
}

testing::AssertionResult refuses_image(const std::string& name, const std::string& contents,
                                       const std::string& words) {
  return test::refuses([&] { image_in(name, contents); }, words);
}

Array numbered_mesh(const Grid& grid, const Orientation& orientation) {
  Array tally{.axes = mesh_axes(grid), .orientation = orientation};
  tally.mean.resize(cell_count(grid));
  std::iota(tally.mean.begin(), tally.mean.end(), 1);
  tally.error.assign(tally.mean.size(), 0.25);
  return tally;
}

}  // namespace

TEST(Images, MetaImageHonoursOrderScaleAndPlace) {
  EXPECT_EQ(image_in("a.mha", two_voxels("")).value(0), -257);
  const Image image = image_in(
      "a.MHA", two_voxels("ElementByteOrderMSB = true\r\nElementToIntensityFunctionSlope = 2\n"
                          "Position = 0 100 0\nElementSpacing = 4 2 2\n"
                          "TransformMatrix = 0 -1 0 1 0 0 0 0 1\n"));
  EXPECT_EQ(image.grid[1].edges, (std::vector{9.4, 9.8, 10.2}));
  EXPECT_EQ(image.value(0), 2);
  EXPECT_EQ(image.value(1), -4);
}

TEST(Images, AHeaderThatLiesIsRefused) {
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {"DimSize = 3 1 1", "cut short"},
           {"DimSize = 1 1 1", "holds more"},
           {"DimSize = 1000 1000 1000", "cut short"},
           {"DimSize = 1000 1000 1000\nCompressedData = True", "cut short"},
           {"DimSize = 100000 100000 100000", "past the limit"},
           {"DimSize = -2 1 1", "whole number from 1 up"},
           {"CompressedData = True", "damaged"},
           {"ElementSpacing = 1 0 1", "0 mm long"},
           {"Offset = nan 0 0", "a.mha:4: Offset"},
           {"TransformMatrix = 0.8 0.6 0 -0.6 0.8 0 0 0 1",
            "oblique: its axis 1 is 36.9 degrees off x"},
           {"TransformMatrix = 1 0 0 1 0 0 0 0 1", "parallel"},
           {"ElementNumberOfChannels = 3", "one value"},
           {"ElementDataFile = absent.raw", "no such file"}}) {
    EXPECT_TRUE(refuses_image("a.mha", two_voxels(line + '\n'), words)) << line;
  }
}

TEST(Images, EveryOrientationSurvivesEveryFormat) {
  const test::Scratch folder;
  const Grid grid{uniform_axis(-1, 0.5, 3), uniform_axis(2, 3, 5), uniform_axis(-70, -63, 7)};
  Orientation orientation;
  for (int n = 0; n < 48; ++n) {
    if (n % 8 == 0) std::ranges::next_permutation(orientation.axes);
    orientation.reversed = {(n & 1) > 0, (n & 2) > 0, (n & 4) > 0};
    const std::string ending = std::array{".mhd", ".mha", ".nii", ".nii.gz"}[(n + n / 8) % 4];
    orientation.patient = ending[1] == 'n' ? PatientAxes::ras : PatientAxes::lps;
    const Array tally = numbered_mesh(grid, orientation);
    export_tally(tally, folder / ("a" + ending));
    const Image image = read_image(folder / ("a" + ending));
    EXPECT_EQ(image.orientation, orientation);
    for (std::size_t a = 0; a < 3; ++a) {
      EXPECT_NEAR(image.grid[a].from(), grid[a].from(), 1e-12);
      EXPECT_NEAR(image.grid[a].to(), grid[a].to(), 1e-12);
    }
    for (std::size_t voxel = 0; voxel < 105; ++voxel)
      ASSERT_EQ(image.value(voxel), tally.mean[voxel]);
    EXPECT_EQ(read_image(folder / ("a_stderr" + ending)).value(0), 0.25);

    std::string by_qform =
        nifti_header(layout_of(grid, orientation), orientation, "") + std::string(420, '\0');
    by_qform[254] = 0;  // sform_code
    EXPECT_EQ(image_in("q.nii", by_qform).orientation.axes, orientation.axes);
    EXPECT_EQ(read_image(folder.write("q.nii", by_qform), orientation).orientation, orientation);
  }
}

TEST(Images, NoTruncatedFileIsAccepted) {
  const test::Scratch folder;
  const Axis axis = uniform_axis(0, 1, 2);
  for (const char* name : {"a.mha", "a.nii", "a.nii.gz"}) {
    export_tally(numbered_mesh({axis, axis, axis}, {}), folder / name);
    const std::string whole = read_file(folder / name);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      ASSERT_THROW(read_image(folder.write(name, whole.substr(0, size))), InputError)
          << name << size;
    }
  }
}

TEST(Exports, RefuseWhatAFormatCannotHoldAndLoseNothing) {
  const test::Scratch folder;
  const Axis axis = uniform_axis(0, 1, 2);
  const auto phantom = folder.write("ct.raw", "voxels");
  EXPECT_TRUE(test::refuses(
      [&] {
        export_tally(numbered_mesh({axis, axis, axis}, {{}}), folder / "ct.mhd", {{phantom}});
      },
      "would be overwritten"));
  const Array uneven = numbered_mesh({axis, Axis{{0, 1, 3}}, axis}, {});
  EXPECT_TRUE(
      test::refuses([&] { export_tally(uneven, folder / "a.nii"); }, "differ in size along y"));
  EXPECT_TRUE(test::refuses([&] { export_tally(uneven, folder / "a.xyz"); }, ".csv, .3ddose"));
  EXPECT_EQ(read_file(phantom), "voxels");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace clatter
