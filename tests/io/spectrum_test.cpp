#include "model/sources/spectrum.hpp"

#include <fmt/format.h>

#include <random>

#include "common/files.hpp"
#include "common/refusal.hpp"
#include "io/tables/spectrum_file.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// Each bin as "low-high:weight", in keV.
std::string bins_in(const std::string& name, const std::string& text,
                    const SpectrumReading& reading = {}, Observer& observer = nobody()) {
  std::string bins;
  for (const SpectrumBin& bin :
       read_spectrum(test::Scratch().write(name, text), reading, observer)) {
    bins += fmt::format("{:.9g}-{:.9g}:{:.9g} ", 1e3 * bin.low, 1e3 * bin.high, bin.weight);
  }
  return bins;
}

testing::AssertionResult refuses_spectrum(const std::string& name, const std::string& text,
                                          const std::string& words) {
  return test::refuses([&] { bins_in(name, text); }, words);
}

}  // namespace

TEST(SpectrumFiles, EgsnrcHasFourModes) {
  const auto in_mode = [](int mode) {
    return fmt::format("6 MV, 2 rows\n2, .5,{}\n1.,2\n3 ,\t4\n", mode);
  };
  EXPECT_EQ(bins_in("a.spectrum", in_mode(0)), "500-1000:2 1000-3000:4 ");
  EXPECT_EQ(bins_in("a.spectrum", in_mode(1)), "500-1000:1 1000-3000:8 ");
  EXPECT_EQ(bins_in("a.spectrum", in_mode(2)), "1000-1000:2 3000-3000:4 ");
  Spectrum sloped = read_spectrum(test::Scratch().write("a.spectrum", in_mode(3)));
  normalize_spectrum(sloped, 0);
  EXPECT_DOUBLE_EQ(mean_energy(sloped), 19.0 / 9);  // of a density 1 + E from 1 to 3
  EXPECT_TRUE(refuses_spectrum("a.spectrum", in_mode(4), "mode from 0 to 3"));
  EXPECT_TRUE(refuses_spectrum("a.spectrum", "t\n3,0,0\n1,1\n2,1\n", "after 2 of its 3 rows"));
  EXPECT_EQ(bins_in("a.ensrc", in_mode(0)), "500-1000:2 1000-3000:4 ");
}

TEST(SpectrumFiles, RowsPastEgsnrcsCountAreIgnoredWithAWarning) {
  struct : Observer {
    void warn(std::string_view /*text*/) override { ++warnings; }
    int warnings = 0;
  } observer;
  EXPECT_EQ(bins_in("a.spectrum", "t\n1,0,0\n1,1\n2,1\n", {}, observer), "0-1000:1 ");
  EXPECT_EQ(observer.warnings, 1);
}

TEST(SpectrumFiles, GateOpensWithItsMode) {
  const std::string linear = "3 0\n0.02 0.2\n0.04 1\n0.06 0.7\n0.08 0.3\n0.10 0.05\n";
  for (const SpectrumReading& reading : {SpectrumReading{}, {0, SpectrumValues::per_energy}}) {
    Spectrum spectrum = read_spectrum(test::Scratch().write("a.txt", linear), reading);
    normalize_spectrum(spectrum, 0);
    EXPECT_NEAR(mean_energy(spectrum), 0.0522, 1e-4);
  }
  EXPECT_EQ(bins_in("a.txt", "1 0\n0.2 3\n0.4 1\n"), "200-200:3 400-400:1 ");
  EXPECT_EQ(bins_in("a.txt", "2 0.1\n0.2 3\n0.4 1\n"), "100-200:0.3 200-400:0.2 ");
}

TEST(SpectrumFiles, FormatSettlesWhetherAFirstRowIsAMode) {
  const std::string rising = "1 0\n2 0\n3 5\n";
  EXPECT_EQ(bins_in("a.txt", rising, {-3, SpectrumValues::lines}), "1-1:0 2-2:0 3-3:5 ");
  EXPECT_EQ(bins_in("a.txt", rising, {.format = SpectrumFormat::gate}), "2000-2000:0 3000-3000:5 ");
  EXPECT_EQ(
      bins_in("a.txt", "1 0\n0.2 3\n0.4 1\n", {0, SpectrumValues::lines, SpectrumFormat::table}),
      "200-200:3 400-400:1 1000-1000:0 ");
}

TEST(SpectrumFiles, McGpuEndsWithANegativeWeight) {
  EXPECT_EQ(bins_in("a.spc", "# eV\n8e3 1\n9e3 2\n11e3 -1\n"), "8-9:1 9-11:2 ");
  EXPECT_TRUE(refuses_spectrum("a.spc", "8e3 1\n9e3 2\n", "cut short"));
}

TEST(SpectrumFiles, SpekCalcAndSpekPyGiveCentresAndPhotonsPerKev) {
  const std::string expected = "9-11:0.002 11-13:0.006 ";
  EXPECT_EQ(bins_in("a.spec",
                    "100 10 2\n**** CALCULATED SPECTRUM ****\nEnergy[keV]  N[keV cm^2 mAs]^-1 @ 1 "
                    "meter\n10  1\n12  3\n"),
            expected);
  EXPECT_EQ(
      bins_in("a.txt",
              "# file type: exported_spectrum\n# Header End: 3 lines\n1.0e+01;1;0\n1.2e+01;3;2\n"),
      expected);
}

TEST(SpectrumFiles, HeadingsSayWhatATableHolds) {
  EXPECT_EQ(bins_in("a.csv", "low_keV,high_keV,photons_in_bin\n1,2,5\n2,4,6\n"), "1-2:5 2-4:6 ");
  EXPECT_EQ(bins_in("a.txt", "# Energy (MeV)  Photons per MeV\n1 5\n2 6\n4 1\n"),
            "500-1500:5 1500-3000:9 3000-5000:2 ");
  EXPECT_EQ(bins_in("a.csv", ",fluence per bin,upper edge (keV)\n0,5,20\n1,6,30\n"),
            "10-20:5 20-30:6 ");
  EXPECT_EQ(bins_in("a.txt", "60 1\n30 2\n", {-3, SpectrumValues::lines}), "30-30:2 60-60:1 ");
}

TEST(SpectrumFiles, WhatIsAmbiguousOrSpoiltIsRefused) {
  EXPECT_TRUE(refuses_spectrum("a.csv", "30,1\n60,2\n", "add `unit: keV`"));
  EXPECT_TRUE(refuses_spectrum("a.csv", "keV,n\n30,1\n60,2\n", "`values: lines`"));
  EXPECT_TRUE(refuses_spectrum("a.csv", "1,5,9\n2,6,9\n", "cannot tell energy and weight"));
  EXPECT_TRUE(refuses_spectrum("a.csv", "keV;n\n1,173;1\n1,332;1\n", "thousands or decimals"));
  EXPECT_TRUE(refuses_spectrum("a.csv", "keV;n\n1,5;1\n2.5;1\n",
                               "a.csv:3: \"2.5\" has another decimal mark"));
  EXPECT_TRUE(refuses_spectrum("a.csv", "keV,n\n30,1\n60,-2\n",
                               "a.csv:3: an energy or a weight is negative"));
  for (const char* first_row : {"NaN,1", "n/a,1", "20,", "20,#N/A", "2O,1"}) {
    EXPECT_TRUE(refuses_spectrum("a.csv", fmt::format("{}\n30,1\n40,1\n", first_row), "a.csv:1:"))
        << first_row;
  }
  EXPECT_TRUE(test::refuses(
      [] {
        bins_in("a.csv", "keV,n\n30,1\n", {0, SpectrumValues::lines});
      },
      "another unit"));
}

TEST(SpectrumFiles, EveryWayToSaveATableReadsAlike) {
  std::mt19937_64 random(4);
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  for (int trial = 0; trial < 300; ++trial) {
    const std::string gap = pick({",", ", ", ";", "\t", " ", "   "});
    const std::string mark = gap[0] == ',' ? "." : pick({".", ","});
    const std::string quote = gap == ", " ? "" : pick({"", "", "\""});
    const std::string end = pick({"\n", "\r\n", "\r", gap + "\n", " # note\n"});
    std::string text = pick({"", "\xEF\xBB\xBF"}) + pick({"", "Tube A at 120 kV\n\n", "# 1 2\n"}) +
                       pick({"", "# "}) + "Energy (keV)" + gap + "Weight\n";
    std::string expected;
    for (int row = 0; row < 9; ++row) {
      const double weight = static_cast<double>(random() % 100'000) / 100;
      for (const double value : {10.5 + row, weight}) {
        text += fmt::format("{0}{1}{0}{2}", quote, replaced(fmt::format("{}", value), ".", mark),
                            value == weight ? end : gap);
      }
      text += pick({"", "", "\n"});
      expected += fmt::format("{}-{}:{} ", 10 + row, 11 + row, weight);
    }
    ASSERT_EQ(bins_in("a.txt", text), expected) << text;
  }
}

TEST(SpectrumFiles, RealFilesHaveTheMeansThatTheirMakersGive) {
  if (!std::filesystem::exists(test::outside_path("samples"))) GTEST_SKIP();
  const auto mean_kev = [](const std::filesystem::path& path) {
    Spectrum spectrum = read_spectrum(path);
    normalize_spectrum(spectrum, lowest_energy);
    return 1e3 * mean_energy(spectrum);
  };
  EXPECT_NEAR(mean_kev(test::outside_path("samples/spectra/RQR8_100kVp.spec")), 50.53217, 1e-4);
  EXPECT_NEAR(mean_kev(test::outside_path("reference/tg195/spectra/w_120kvp.csv")), 56.143, 1e-3);
  for (const auto& file :
       std::filesystem::directory_iterator(test::outside_path("samples/spectra"))) {
    EXPECT_GT(mean_kev(file), 19) << file;
  }
}

}  // namespace clatter
