// .egsphant, .3ddose, curves, CSV and ramps.
#include <fmt/format.h>

#include <random>

#include "common/files.hpp"
#include "common/refusal.hpp"
#include "io/egs/egsphant.hpp"
#include "io/export.hpp"
#include "io/tables/ramp.hpp"
#include "io/tally_input.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

Array tally_in(const std::string& name, const std::string& text) {
  return load_tallies(test::Scratch().write(name, text)).tallies[0];
}

double calcium_in(const RampBand& band) {
  for (const Constituent& part : band.constituents) {
    if (part.atomic_number == 20) return part.mass_fraction;
  }
  return 0;
}

}  // namespace

TEST(Egsphants, AreReadWholeOrRefused) {
  const std::string good =
      "\xEF\xBB\xBF 2\r\nAIR\r\nSOFT TISSUE \r\n1 1\r\n2 2 1\r\n0 1\r\n3\r\n0 1 2\r\n0 "
      "1\r\n12\r\n21\r\n\r\n1.2D-03 1\r\n.5 2\r\n";
  const auto read = [](const std::string& text) {
    return read_egsphant(test::Scratch().write("a.egsphant", text));
  };
  const EgsPhantom phantom = read(good);
  EXPECT_EQ(phantom.media[1], "SOFT TISSUE");
  EXPECT_EQ(phantom.grid[0].edges, (std::vector<double>{0, 1, 3}));
  EXPECT_EQ(phantom.labels, (std::vector<std::uint8_t>{1, 2, 2, 1}));
  EXPECT_EQ(phantom.densities, (std::vector{1.2e-3F, 1.0F, 0.5F, 2.0F}));
  for (const auto& [from, to, words] : std::vector<std::array<const char*, 3>>{
           {".5", "-.5", "a.egsphant:14: a density cannot be negative"},
           {".5", "NaN", "finite number"},
           {".5 2", ".5", "cut short"},
           {".5 2", ".5 2 3", "more here"},
           {"\n21", "\n31", "none of the 2 media"},
           {"\n21", "\n2", "should have 2 characters"},
           {"0 1 2", "0 2 1", "must rise"},
           {"2 2 1", "900 900 900", "cut short"}}) {
    EXPECT_TRUE(test::refuses([&, text = replaced(good, from, to)] { read(text); }, words)) << to;
  }
}

TEST(DoseFiles, ReadBackWhatWasExported) {
  std::mt19937_64 random(5);
  std::uniform_real_distribution uniform(0.1, 1.0);
  const test::Scratch folder;
  for (int trial = 0; trial < 20; ++trial) {
    const bool curve = trial % 2 == 0;
    Grid mesh;
    for (int a = 0; a < 3; ++a) {
      std::vector<double>& edges = mesh[a].edges = {-uniform(random)};
      for (std::size_t n = curve && a != trial % 3 ? 1 : 2 + random() % 4; n > 0; --n)
        edges.push_back(edges.back() + uniform(random));
    }
    Array tally{.units = "Gy", .axes = mesh_axes(mesh)};
    while (tally.mean.size() < cell_count(mesh)) {
      tally.mean.push_back(1e-12 * uniform(random));
      tally.error.push_back(1e-14 * uniform(random));
    }
    const Array loaded =
        load_tallies(export_tally(tally, folder / (curve ? "a.csv" : "a.3ddose"))[0]).tallies[0];
    EXPECT_EQ(loaded.units, "Gy");
    ASSERT_EQ(loaded.shape(), tally.shape());
    EXPECT_NEAR(loaded.axes[2 - trial % 3].position(1), mesh[trial % 3].center(1), 1e-10);
    for (std::size_t bin = 0; bin < tally.mean.size(); ++bin) {
      EXPECT_NEAR(loaded.mean[bin] / tally.mean[bin], 1, 1e-8);
      EXPECT_NEAR(loaded.error[bin] / tally.error[bin], 1, 1e-5);
    }
  }
  EXPECT_TRUE(
      test::refuses([] { tally_in("a.3ddose", "2 1 1\n0 1 2\n0 1\n0 1\n5 6\n0.1"); }, "cut short"));
}

TEST(Curves, TakeUnitsAndAxesFromTheirHeadings) {
  const Array scan =
      tally_in("a.csv", "Tank 3\nDepth [mm];Dose [cGy];Error [%]\n30;50,0;2\n10;100;1\n0;40;1\n");
  EXPECT_EQ(scan.axis("z")->points, (std::vector{0.0, 1.0, 3.0}));
  EXPECT_EQ(scan.mean, (Values{0.4, 1.0, 0.5}));
  EXPECT_EQ(scan.error, (Values{0.004, 0.01, 0.01}));

  const Array profile = tally_in("a.txt", "x\tz\treading\n-1\t5\t7\n1\t5\t8\n");
  EXPECT_EQ(profile.axis("x")->size, 2U);
  EXPECT_EQ(profile.axis("z")->points[0], 5);
  EXPECT_TRUE(std::isnan(profile.axis("y")->points[0]));

  for (const auto& [heading, axis] : {std::pair{"crossline (cm),dose", "x"},
                                      {"In-plane [mm],dose", "y"},
                                      {"position (mm),crossline", "z"}}) {
    EXPECT_EQ(tally_in("a.csv", heading + std::string("\n-1,7\n1,8\n")).axis(axis)->size, 2U)
        << heading;
  }
  EXPECT_TRUE(
      test::refuses([] { tally_in("a.csv", "off-axis (cm),dose\n1,2\n2,3\n"); }, "name it x or y"));
  EXPECT_TRUE(
      test::refuses([] { tally_in("a.csv", "1,2\n2,3\n1,4\n"); }, "a.csv:3: an earlier row"));
  EXPECT_TRUE(
      test::refuses([] { tally_in("a.csv", "z,6 MV,18 MV\n1,2,2\n2,3,3\n"); }, "which column"));
}

TEST(Csv, ANameStaysText) {
  const test::Scratch folder;
  Array tally{.units = "Gy",
              .axes = {named_axis("names", {"=1+1", "a \"b\", c"})},
              .mean = {5, 6},
              .error = {7, 8}};
  tally.axes[0].columns = {{"mass", "g", {1, 2}}, {"volume", "cm3", {3, 4}}};
  EXPECT_EQ(
      read_file(export_tally(tally, folder / "a.csv")[0]),
      "region,mass_g,volume_cm3,dose_Gy,stderr_Gy\n'=1+1,1,3,5,7\n\"a \"\"b\"\", c\",2,4,6,8\n");
}

TEST(Ramps, TheDefaultBoneHasSchneidersCalcium) {
  const auto table = test::outside_path("samples/ramps/Schneider2000MaterialsTable.txt");
  if (!std::filesystem::exists(table)) GTEST_SKIP();
  const Ramp ours = default_ramp();
  const Ramp theirs{ours.points, read_gate_materials(table)};
  for (int number = 150; number < 1500; number += 100) {
    EXPECT_NEAR(calcium_in(ours.bands[ours.band(number).value_or(0)]),
                calcium_in(theirs.bands[theirs.band(number).value_or(0)]), 0.01)
        << number;
  }
}

TEST(DoseFiles, RealFilesLoad) {
  if (!std::filesystem::exists(test::outside_path("samples"))) GTEST_SKIP();
  const Array dose = load_tallies(test::outside_path("samples/egs/tg43mode.3ddose")).tallies[0];
  EXPECT_EQ(dose.mean.size(), 11U * 11 * 11);
  EXPECT_EQ(dose.error[0], 4.00055e-14 * 0.00190564);
  const EgsPhantom breast =
      read_egsphant(test::outside_path("samples/egs/PeppaBreastHDR192Ir_MBDCA-WG.egsphant.gz"));
  EXPECT_EQ(breast.densities.size(), 512U * 512 * 40);
}

}  // namespace clatter
