// Phantoms, ramps and regions in a deck.
#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include <gmock/gmock.h>
#include "common/files.hpp"
#include "deck/decks.hpp"
#include "io/deck/description.hpp"
#include "io/images/metaimage.hpp"
#include "io/images/nifti.hpp"
#include "model/geometry/mass.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

using testing::HasSubstr;

class Phantoms : public testing::Test {
 protected:
  /// A row of 1 cm cubes along x, from x = 0 in LPS axes.
  void write_row(const std::string& name, const std::vector<float>& values) {
    const Axis one{{0, 1}};
    const Grid grid{uniform_axis(0, values.size(), values.size()), one, one};
    const std::string header = name.ends_with(".nii")
                                   ? nifti_header(layout_of(grid, {PatientAxes::lps}), {}, "")
                                   : metaimage_header(layout_of(grid, {}), "LOCAL");
    folder.write(name, header + std::string(reinterpret_cast<const char*>(values.data()),
                                            4 * values.size()));
  }

  Deck read(const std::string& geometry) {
    return parse_deck("histories: 1\nsource: {energy: 1 MeV, type: volume}\ngeometry: " + geometry,
                      folder / "deck.yaml");
  }

  /// "region density" for each voxel.
  std::string voxels(const std::string& geometry) {
    const Geometry read_in = *read(geometry).problem.geometry;
    std::string text;
    for (const std::uint16_t voxel : read_in.voxels) {
      const Medium& medium = read_in.palette[voxel];
      text += fmt::format("{} {:.9g}; ", read_in.regions[medium.region], medium.density);
    }
    return text;
  }

  testing::AssertionResult refused(const std::string& geometry, const std::string& words) {
    return test::refuses([&] { read(geometry); }, words);
  }

  test::Scratch folder;
};

TEST_F(Phantoms, ResamplingKeepsTheMassInEachPlace) {
  // Bone has 1.85 g/cm3, and a blend's density keeps 11 bits.
  write_row("a.mha", {1, 1, 1, 2, 2, 0});
  const std::string phantom =
      "{phantom: {file: a.mha, labels: {0: vacuum, 1: water, 2: bone}, "
      "voxel: ";
  EXPECT_EQ(voxels(phantom + "[2, 1, 1]}}"), "water 1; bone 1.42480469; bone 0.924804688; ");
  // A grid that has to grow does so at both ends.
  EXPECT_EQ(voxels(phantom + "[4, 1, 1]}}"), "water 0.75; bone 0.924804688; ");
  EXPECT_TRUE(refused(phantom + "1 um}}", "voxel"));
}

TEST_F(Phantoms, AResampledCtKeepsItsMass) {
  std::vector<float> numbers(997);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = 1000 * std::sin(0.1 * i * i);
  write_row("ct.mha", numbers);
  const auto mass = [&](const std::string& more) {
    const auto masses =
        region_sizes(*read("{phantom: {file: ct.mha, ramp: default" + more + "}}").problem.geometry)
            .masses;
    return std::reduce(masses.begin(), masses.end());
  };
  EXPECT_NEAR(mass(", voxel: [27 mm, 3 mm, 1]") / mass(""), 1, 1e-4);
}

TEST_F(Phantoms, LabelsTakeMaterialsAndNames) {
  write_row("a.mha", {0, 7, 7, -2});
  EXPECT_EQ(voxels("{phantom: {file: a.mha, labels: {0: vacuum, 7: {material: water, name: liver}, "
                   "-2: lead, 9: gold}},"
                   " shapes: [{type: slab, axis: x, from: 2, to: 3, material: bone}]}"),
            "vacuum 0; liver 1; bone 1.85; lead 11.35; ");
  EXPECT_TRUE(refused("{phantom: {file: a.mha, labels: {0: air}}}", "for the labels -2, 7;"));
  EXPECT_TRUE(refused("{phantom: {file: a.mha, labels: {7: air, 07: lead}}}", "given twice"));
  write_row("b.mha", {0, 0.5});
  EXPECT_TRUE(refused("{phantom: {file: b.mha, labels: {0: air}}}", "holds 0.5"));
}

TEST_F(Phantoms, ARampInterpolatesDensityAndStepsMaterial) {
  write_row("ct.mha", {-3000, -500, 0, 500, 4000});
  const std::string expected = "air 0; air 0.5; water 1; water 1.5; bone 3; ";
  EXPECT_EQ(voxels("{phantom: {file: ct.mha, ramp: [[-1000, 0, air], [0, 1, water], [1000, 2], "
                   "[2000, 3, bone]]}}"),
            expected);
  folder.write("ramp.csv",
               "Scanner 2;;\r\nMaterial;HU;Density "
               "(kg/m3)\r\nAir;-1000;0\r\nWATER;0;1000,0\r\n;1000;2000\r\nbone;2000;3000\r\n");
  EXPECT_EQ(voxels("{phantom: {file: ct.mha, ramp: ramp.csv}}"), expected);
  EXPECT_EQ(voxels("{phantom: {file: ct.mha, ramp: default}}")
                .find("air 0.001205; lung 0.5006025; soft tissue 1; bone"),
            0U);
  write_row("nan.mha", {0, NAN});
  EXPECT_TRUE(refused("{phantom: {file: nan.mha, ramp: default}}", "NaN"));
  EXPECT_TRUE(
      refused("{phantom: {file: ct.mha, ramp: [[0, 1, water], [0, 2, bone]]}}", "rising order"));
}

TEST_F(Phantoms, RegionsInTheOtherFormatNameTheSamePlaces) {
  write_row("ct.mha", {-1000, 0, 0, 0});
  write_row("organs.nii", {0, 5, 6, 0});
  EXPECT_EQ(voxels("{phantom: {file: ct.mha, ramp: default}, regions: {file: organs.nii, names: "
                   "{5: liver}}}"),
            "air 0.001205; liver 1; soft tissue 1; soft tissue 1; ");
  EXPECT_EQ(voxels("{grid: {x: [1, 1.5, 2, 3, 9], y: [0, 1], z: [0, 1]}, fill: water, regions: "
                   "{file: ct.mha, names: {0: body}}}"),
            "body 1; body 1; body 1; water 1; ");
  EXPECT_EQ(voxels("{phantom: {file: ct.mha, ramp: default}, regions: {file: organs.nii}}"),
            "air 0.001205; label 5 1; label 6 1; soft tissue 1; ");
  EXPECT_TRUE(
      refused("{grid: {x: [8, 9], y: [0, 1], z: [0, 1]}, fill: air, regions: {file: ct.mha}}",
              "outside the grid"));
}

TEST_F(Phantoms, AnEgsphantKeepsItsDensities) {
  folder.write("a.egsphant",
               "3\nH2O700ICRU\nPTV\nUNUSED\n1 1 1\n3 1 1\n0 1 2 4\n0 1\n0 1\n120\n\n1.03 0.97 0\n");
  EXPECT_EQ(voxels("{phantom: {file: a.egsphant, materials: {ptv: muscle}}}"),
            "water 1.03; muscle 0.97; vacuum 0; ");
  EXPECT_TRUE(refused("{phantom: {file: a.egsphant}}", "for the media PTV;"));
  EXPECT_TRUE(
      refused("{phantom: {file: a.egsphant, materials: {PTW: air}}}", "did you mean \"PTV\""));
  folder.write("a.ramp", "air 0 1 0.1\nlead 1 2 1.5\n");
  EXPECT_EQ(voxels("{phantom: {file: a.egsphant, ramp: a.ramp}}"), "lead 1.03; air 0.97; air 0; ");
}

TEST_F(Phantoms, AnEgsphantLiesInDicomsAxesAndZeroIsItsMediumsDensity) {
  folder.write("a.egsphant",
               "2\nAL700ICRU\nH2O700ICRU\n1 1\n3 1 1\n0 1 2 3\n0 1\n0 1\n122\n\n0 0 0.5\n");
  write_row("organs.nii", {0, 0, 5});
  EXPECT_EQ(voxels("{phantom: {file: a.egsphant}, regions: {file: organs.nii}}"),
            "Al 2.6989; water 1; label 5 0.5; ");
}

TEST_F(Phantoms, InOneFrameEveryFormatGivesOnePatient) {
  write_row("ct.mha", {-1000, 0, 0, 900});
  write_row("ct.nii", {-1000, 0, 0, 900});
  const std::string of_mha = "{phantom: {file: ct.mha, ramp: default}}";
  const std::string turned = "{phantom: {file: ct.nii, ramp: default, frame: lps}}";
  const std::string own = "{phantom: {file: ct.nii, ramp: default}}";
  EXPECT_EQ(voxels(turned), voxels(of_mha));
  EXPECT_EQ(read(turned).problem.geometry->grid, read(of_mha).problem.geometry->grid);
  EXPECT_EQ(read(own).problem.geometry->grid[0].from(), -4);
  EXPECT_THAT(describe_deck(read(own), {}), HasSubstr("x points to the patient's right"));
  EXPECT_THAT(describe_deck(read(turned), {}), HasSubstr("x points to the patient's left"));
}

TEST_F(Phantoms, ARampSaysWhatItCannotTell) {
  write_row("ct.mha", {-1000, -700, 3001, 9000});
  write_row("organs.mha", {0, 0, 5, 0});
  const Deck deck = read(
      "{phantom: {file: ct.mha, ramp: default}, regions: {file: organs.mha, names: {5: lung}}}");
  EXPECT_THAT(deck.warnings, testing::ElementsAre(HasSubstr("2 voxels lie above"),
                                                  HasSubstr("tissue class of this name")));
  EXPECT_THAT(describe_deck(deck, {}), HasSubstr("lung *"));
}

TEST_F(Phantoms, AHeaderAtOddsWithItselfIsWarnedOf) {
  if (!std::filesystem::exists(test::outside_path("samples"))) GTEST_SKIP();
  std::filesystem::create_directory_symlink(test::outside_path("samples/faults"), folder / "s");
  const auto warnings = [&](const char* name) {
    return joined(
        read(fmt::format("{{phantom: {{file: s/{}.nii, ramp: default}}}}", name)).warnings);
  };
  EXPECT_THAT(warnings("unit_sform"),
              HasSubstr("voxels of 1 x 1 x 1 mm and its pixdim 2 x 2 x 3 mm"));
  EXPECT_THAT(warnings("shift"), HasSubstr("30 mm apart"));
  EXPECT_EQ(warnings("shear"), "");
}

TEST_F(Phantoms, RealFilesLoad) {
  if (!std::filesystem::exists(test::outside_path("samples"))) GTEST_SKIP();
  std::filesystem::create_directory_symlink(test::outside_path("samples"), folder / "s");
  EXPECT_EQ(
      read("{phantom: {file: s/egs/ndgeom_egsphant.egsphant, ramp: s/egs/ndgeom_egsphant.ramp,"
           " materials: {MEDIUM_1: air, MEDIUM_2: water}}}")
          .problem.geometry->grid[0]
          .edges[1],
      -5.1);
  EXPECT_EQ(read("{phantom: {file: s/images/3DCT_lung_baseline_small.mha, ramp: {densities: "
                 "s/ramps/Schneider2000DensitiesTable.txt,"
                 " materials: s/ramps/Schneider2000MaterialsTable.txt}}}")
                .problem.geometry->regions[1],
            "Lung");
  EXPECT_EQ(read("{phantom: {file: s/images/HeadMRVolume.mhd, ramp: default}}").files.size(), 2U);
  EXPECT_TRUE(
      refused("{phantom: {file: s/images/frogtissue.mhd, labels: {0: air}}}", "labels 1, 2, 3,"));
  EXPECT_EQ(read("{phantom: {file: s/images/example_ct_sm.nii.gz, ramp: default}, regions: {file: "
                 "s/images/example_seg_fast.nii.gz}}")
                .problem.geometry->regions.size(),
            5U + 40U);
}

}  // namespace
}  // namespace clatter
